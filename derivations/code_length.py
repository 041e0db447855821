from sympy import Idx, IndexedBase, Sum, symbols

from infoproof.derive import Document, H, calc, counts, distribution, sequence, size

p, q, length = symbols("p q l", cls=IndexedBase)
i = Idx("i", (1, size(p)))
kraft_inequality = Sum(2 ** -length[i], i) <= 1

doc = Document("How short can a code be?", ko="코드는 얼마나 짧아질 수 있는가")
doc.say(
    """Short code words are scarce. A word of $k$ digits is the beginning of the share $2^(-k)$ of all long strings, and
    if no word may begin another, these shares cannot overlap. Write $l[i]$ for the length of the word for outcome
    $i$.""",
    ko="""짧은 코드는 귀하다. $k$자리 코드 하나는 긴 이진열 전체 가운데 $2^(-k)$만큼의 앞부분을 차지하는데, 어떤
    코드도 다른 코드의 앞부분이 될 수 없다면 이 몫들은 겹칠 수 없다. 결과 $i$에 붙인 코드의 길이를 $l[i]$로 쓰자.""",
)
doc.quote(
    """Whole numbers $l[i]$ are the lengths of some binary code whose messages can all be decoded, and then also of a
    code in which no word begins another, if and only if""",
    ko="""자연수 $l[i]$들을 길이로 하여 모든 메시지를 되읽을 수 있는 이진 코드가 존재할 필요충분조건은 다음과 같다.
    이때 어떤 코드도 다른 코드의 앞부분이 아니도록 만들 수 있다.""",
    formula=kraft_inequality,
    title=("Kraft–McMillan", "크래프트–맥밀런"),
    label="kraft",
)

doc.section("The lower bound", ko="하한")
doc.say(
    """So the numbers $2^(-l[i])$ behave like a model, and by the argument of [Gibbs](#gibbs-inequality) no model beats
    the truth.""",
    ko="""그러므로 $2^(-l[i])$들은 하나의 모델처럼 행동한다. [깁스 부등식](#gibbs-inequality)에서와 같은 이유로 어떤
    모델도 실제 분포를 이기지 못한다.""",
)
doc.given(distribution(p, q))
doc.theorem(
    calc("sum(p[i]*l[i], i)")
    .eq("H(p) + sum(p[i]*log(p[i]/2^(-l[i])), i)")
    .ge("H(p) + log(e)*sum(p[i] - 2^(-l[i]), i)")
    .ge(H(p)),
    title=("no code is shorter than the entropy", "엔트로피보다 짧은 코드는 없다"),
    given=[sequence(length), kraft_inequality],
)

doc.section("Whole digits", ko="자릿수는 정수다")
doc.say(
    """The ideal length $-log(q[i])$ is seldom a whole number. *Shannon's code* for $q$ rounds it up, which keeps within
    the bound of [#kraft] and so gives a code. Rounding adds less than one digit to each word, and hence less than
    one to their average.""",
    ko="""이상적인 길이 $-log(q[i])$는 정수가 아닐 때가 많다. $q$에 대한 *섀넌 코드*는 이 값을 올림하여 쓴다. 그러면
    [#kraft]의 조건이 지켜져서 실제로 코드를 만들 수 있다. 올림으로 늘어나는 길이는 코드마다 한 자리 미만이므로
    평균도 한 자리 미만으로 늘어난다.""",
)
doc.corollary(
    "H(p, q) <= sum(p[i]*ceil(-log(q[i])), i) < H(p, q) + 1",
    title=("the mean length of Shannon's code", "섀넌 코드의 평균 길이"),
    given=q > 0,
)
doc.say(
    """Each digit answers a yes-or-no question, so the cross-entropy is often described as the expected number of
    questions. That is exact only when the model is *dyadic*: when its probabilities are powers of $1/2$, so that
    nothing is rounded. Otherwise the two agree only in the limit, when long blocks of outcomes are coded together.""",
    ko="""코드 한 자리는 예/아니오 질문 하나의 답이므로, 크로스 엔트로피를 질문 수의 기댓값이라고 흔히 설명한다.
    이 말이 그대로 맞는 것은 모델의 확률이 모두 $1/2$의 거듭제곱이어서 올림할 것이 없을 때뿐이다. 그 밖의 경우에는
    결과를 길게 묶어 한꺼번에 부호화하는 극한에서만 둘이 같아진다.""",
)
doc.example(
    {p: counts(4, 2, 1, 1), q: counts(1, 1, 2, 4)},
    "This model is dyadic, so {H(p, q)=:.3}, and on average its code asks {shannon_length(p, q):.3} questions.",
    ko="확률이 모두 $1/2$의 거듭제곱이므로 {H(p, q)=:.3}이고 평균 질문 수도 {shannon_length(p, q):.3}번이다.",
)
doc.example(
    {p: (0.9, 0.1)},
    """Even with the true model, the cross-entropy is only {H(p, p):.3}. Shannon's code ([#rounded-code]) asks
    {shannon_length(p):.1} questions on average, and the best possible code still has to ask {huffman_length(p)}.""",
    ko="""실제 분포를 그대로 모델로 쓰면 크로스 엔트로피는 {H(p, p):.3}에 불과하다. 그러나 섀넌 코드는
    [#rounded-code]에서 보듯 평균 {shannon_length(p):.1}번을 묻고, 가장 좋은 코드도 {huffman_length(p)}번은
    물어야 한다.""",
)
doc.code_table(
    (0.9, 0.1),
    method="shannon",
    outcomes=(["dry", "rain"], ["맑음", "비"]),
    caption=("Shannon's code for a distribution that is not dyadic.", "올림이 필요한 분포의 섀넌 코드."),
    label="rounded-code",
)
