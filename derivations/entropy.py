from sympy import Idx, IndexedBase, Sum, symbols

from infoproof.derive import Document, H, Hb, calc, distribution, log, size, surprisal, uniform

p = IndexedBase("p")
i = Idx("i", (1, size(p)))
x, y = symbols("x y")

doc = Document("Surprisal and entropy", ko="놀라움과 엔트로피")

doc.section("The surprise of one outcome", ko="결과 하나가 주는 놀라움")
doc.say(
    """News of something that was bound to happen tells us nothing, and news of something rare tells us a lot. A
    measure of information should therefore depend on the probability of the news, and grow as that falls.""",
    ko="""어차피 일어날 일을 전해 들으면 새로 아는 것이 없고, 드문 일을 전해 들으면 많은 것을 알게 된다. 그러니
    정보의 양은 그 일의 확률로 정해져야 하고, 확률이 낮을수록 커져야 한다.""",
)
doc.definition(
    calc(surprisal(x)).eq(-log(x)),
    "The *surprisal* of an outcome of probability $x$ is",
    ko="확률이 $x$인 결과의 *놀라움*을 다음과 같이 정의한다.",
    given="0 <= x <= 1",
)
doc.say(
    """The base of the logarithm is a choice of unit. Base 2 gives *bits*, which we use unless we say otherwise, and
    base $e$ gives *nats*. One toss of a fair coin is worth {surprisal(1/2)}, or {surprisal(1/2):.3 nats}. A certain
    outcome is worth {surprisal(1)}, and an impossible one has the surprisal {surprisal(0)}.""",
    ko="""로그의 밑은 단위를 정할 뿐이다. 밑이 2이면 *비트*, $e$이면 *내트*(nat)이고, 따로 말하지 않으면 비트를 쓴다.
    공정한 동전을 한 번 던진 결과의 놀라움은 {surprisal(1/2)}, 곧 {surprisal(1/2):.3 nats}다. 확실한 결과의
    놀라움은 {surprisal(1)}이고 불가능한 결과의 놀라움은 {surprisal(0)}이다.""",
)
doc.say(
    "Why a logarithm? The probabilities of independent outcomes multiply, and we want their information to add.",
    ko="왜 하필 로그일까? 독립인 결과들의 확률은 곱해지는데, 정보는 더해지기를 바라기 때문이다.",
)
doc.theorem(
    calc(surprisal(x * y)).eq(-log(x) - log(y)).eq(surprisal(x) + surprisal(y)),
    title=("surprisals add", "놀라움은 더해진다"),
    given=["0 < x <= 1", "0 < y <= 1"],
)

doc.section("The average surprise", ko="놀라움의 평균")
doc.say(
    "Before the outcome is known, we can only ask how surprised we expect to be.",
    ko="결과를 알기 전에 말할 수 있는 것은 놀라움의 기댓값뿐이다.",
)
doc.given(distribution(p))
doc.say(
    """We number the outcomes from $1$ to $n$, and a sum over $i$ always runs from $1$ to $n$. An outcome that never
    happens adds nothing to an average, however surprising it would be: we agree that {0*log(0) = 0}.""",
    ko="""결과에는 $1$부터 $n$까지 번호를 붙인다. $i$에 대한 합은 언제나 이 범위에서 취한다. 일어나지 않는 결과는
    아무리 놀라워도 평균에 보태는 것이 없으므로 {0*log(0) = 0}으로 약속한다.""",
)
doc.definition(
    calc(H(p)).eq(Sum(-p[i] * log(p[i]), i)),
    "The *entropy* of $p$ is the surprisal of its outcomes, averaged by how often they happen:",
    ko="각 결과의 놀라움을 그 결과가 일어나는 비율로 평균한 값을 $p$의 *엔트로피*라 한다.",
    label="entropy-definition",
)
doc.say(
    "No probability is above $1$, so no surprisal is negative, and neither is their average.",
    ko="확률은 $1$을 넘지 않으므로 놀라움은 음수가 될 수 없고, 그 평균도 마찬가지다.",
)
doc.theorem(H(p) >= 0, title=("entropy is never negative", "엔트로피는 음수가 아니다"))
doc.say(
    """For a coin that shows heads with probability $x$ we write the entropy as $Hb(x)$. It vanishes when the result
    is known beforehand and peaks when both sides are equally likely ([#binary-entropy]).""",
    ko="""앞면이 나올 확률이 $x$인 동전의 엔트로피는 $Hb(x)$로 쓴다. 이 값은 결과가 미리 정해져 있으면 0이고, 앞뒷면의
    확률이 같을 때 가장 크다([#binary-entropy]).""",
)
doc.plot(
    Hb(x),
    over=(x, 0, 1),
    mark="argmax(Hb(x), x)",
    caption=("The entropy of a coin, against its probability of heads.", "앞면이 나올 확률에 따른 동전의 엔트로피."),
    label="binary-entropy",
)

doc.section("Problems", ko="문제")
doc.problem(
    1,
    "How surprising is a six from a fair die, and a pair of sixes from two dice?",
    ko="공정한 주사위에서 6이 나오면 얼마나 놀라운가? 주사위 두 개가 모두 6이면 어떤가?",
).solution(
    "One six is worth {surprisal(1/6):.3}. The dice are independent, so a pair is worth {2*surprisal(1/6):.3}.",
    ko="주사위 하나로는 {surprisal(1/6):.3}다. 두 주사위는 독립이므로 둘 다 6이면 {2*surprisal(1/6):.3}다.",
)
doc.problem(
    2,
    "A friend draws one of $32$ cards. How many yes-or-no questions does it take to find out which?",
    ko="친구가 카드 $32$장 가운데 하나를 뽑았다. 예/아니요 질문을 몇 번 하면 알아낼 수 있는가?",
).solution(
    "Halve the pack each time. That takes {huffman_length(p)} questions, as the entropy of {H(p)} suggests.",
    ko="매번 후보를 반으로 줄이면 {huffman_length(p)}번으로 끝난다. 엔트로피가 {H(p)}이니 질문 하나에 1비트씩이다.",
    where={p: uniform(32)},
)
doc.problem(
    3,
    "It rains on one day in ten. How much does a day's weather tell you, on average?",
    ko="열흘에 하루꼴로 비가 온다. 하루의 날씨는 평균적으로 얼마만큼의 정보를 주는가?",
).solution(
    "Rain is worth {surprisal(0.1):.3} but is rare, and a dry day only {surprisal(0.9):.3}. The mean is {Hb(0.1):.3}.",
    ko="드물게 오는 비는 {surprisal(0.1):.3}, 흔한 맑은 날은 {surprisal(0.9):.3}이므로 평균은 {Hb(0.1):.3}다.",
)
doc.problem(
    4,
    "We allow a fair coin to land on its edge, with probability $0$. Does this third outcome change the entropy?",
    ko="공정한 동전에 ‘모로 선다’는 셋째 결과를 확률 $0$으로 덧붙이면 엔트로피가 달라지는가?",
).solution(
    "No. The new term has weight zero, so {H(1/2, 1/2, 0) = H(1/2, 1/2)}.",
    ko="달라지지 않는다. 새 항은 가중치가 0이므로 {H(1/2, 1/2, 0) = H(1/2, 1/2)}이다.",
)
