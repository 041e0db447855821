from sympy import Limit, ln, oo, symbols

from infoproof.derive import KL, Document, H, calc, softmax

p, q, a, b, c = symbols("p q a b c")

doc = Document("At the edge: probabilities near zero", ko="경계에서: 0에 가까운 확률", unit="nats")
doc.say(
    """We agreed that a term of weight zero counts as $0$, and that a real event which the model rules out costs $inf$.
    These conventions are not arbitrary. Each is the limit of the formula as a probability shrinks to zero.""",
    ko="""앞에서 가중치가 0인 항은 $0$으로, 실제로 일어나는 일을 모델이 배제할 때의 비용은 $inf$로 보기로 했다.
    아무렇게나 정한 약속이 아니다. 둘 다 확률이 0으로 줄어들 때 식이 다가가는 극한이다.""",
)

doc.section("Two limits", ko="두 가지 극한")
doc.say(
    """When the weight shrinks along with the probability, the weight wins: the term is squeezed between $0$ and a bound
    that tends to $0$. This is why a very rare outcome adds almost nothing to the entropy.""",
    ko="""확률과 함께 가중치도 줄어들면 가중치 쪽이 이긴다. 이 항의 크기가 $0$으로 가는 상계에 눌리기 때문이다.
    그래서 아주 드문 결과는 엔트로피에 거의 아무것도 보태지 못한다.""",
)
doc.lemma(
    calc(-q * ln(q)).eq("2*q*ln(1/sqrt(q))").le("2*q*(1/sqrt(q) - 1)").lt("2*sqrt(q)"),
    given="0 < q < 1",
)
doc.corollary(calc(Limit(q * ln(q), q, 0)).eq(0))
doc.say(
    """When the weight $p$ stays put, however small it is, the term passes every bound $M$: as soon as
    $q < exp(-M/p)$, we have {-p*ln(q) > M}.""",
    ko="""가중치 $p$가 그대로 있으면, 그것이 아무리 작아도 이 항은 어떤 수 $M$보다도 커진다. $q < exp(-M/p)$이기만
    하면 {-p*ln(q) > M}이기 때문이다.""",
    where=[p > 0, "0 < q < exp(-M/p)"],
)
doc.corollary(calc(Limit(-p * ln(q), q, 0)).eq(oo), given=p > 0)
doc.say(
    "One such term is enough to carry off the whole loss, and the divergence with it.",
    ko="이런 항이 하나만 있어도 손실 전체가, 그리고 KL도 함께 무한대로 간다.",
)
doc.corollary(calc(Limit(H((p, 1 - p), (q, 1 - q)), q, 0)).eq(oo), given="0 < p < 1")
doc.corollary(calc(Limit(KL((p, 1 - p), (q, 1 - q)), q, 0)).eq(oo), given="0 < p < 1")
doc.say(
    "The growth is slow, though. Each further factor of ten in $q$ adds about the same amount ([#slow-growth]).",
    ko="다만 커지는 속도는 느리다. $q$가 10분의 1로 줄 때마다 거의 같은 양이 더해질 뿐이다([#slow-growth]).",
)
doc.table(
    [q, "q*ln(q)", "-p*ln(q)", H((p, 1 - p), (q, 1 - q))],
    [{q: value, p: 0.7} for value in ("0.1", "0.01", "0.001", "10^-6", "10^-12", "0")],
    places=3,
    caption=("The approach to zero, for $p = 0.7$.", "$p = 0.7$일 때 $q$가 0에 다가가는 모습."),
    label="slow-growth",
)

doc.section("Softmax", ko="소프트맥스")
doc.say(
    """A neural network turns its real-valued scores into probabilities by *softmax*: it takes the exponential of each
    score and divides by their sum. An exponential is never zero, so no class is ever ruled out.""",
    ko="""신경망은 *소프트맥스*를 써서 실수 점수를 확률로 바꾼다. 점수마다 지수함수를 취한 뒤 그 합으로 나누는 것이다.
    지수함수는 0이 되지 않으므로 어떤 클래스도 배제되지 않는다.""",
)
doc.theorem(
    calc(H((1, 0, 0), softmax(a, b, c))).eq("ln(exp(a) + exp(b) + exp(c)) - a").lt(oo),
    title=("the loss of a softmax is finite", "소프트맥스의 손실은 유한하다"),
)
doc.say(
    """A computer is less forgiving. Its numbers have a limited range, so once two scores are far enough apart the
    smaller probability is stored as zero ([#floats]). If it is the true class's, the loss comes out infinite after
    all. If not, the computer meets $0*log(0)$, knows nothing of our convention, and answers NaN, “not a number”.
    This is why libraries compute the loss straight from the scores and never form the probabilities.""",
    ko="""컴퓨터는 이만큼 너그럽지 않다. 담을 수 있는 수의 범위가 한정되어 있어서, 점수 차가 충분히 벌어지면 작은 쪽
    확률이 0으로 저장된다([#floats]). 그쪽이 정답이면 손실은 결국 무한대로 나온다. 오답이면 $0*log(0)$이 생기는데,
    우리의 약속을 모르는 컴퓨터는 수가 아니라는 뜻의 NaN을 내놓는다. 라이브러리가 확률을 거치지 않고 점수에서
    바로 손실을 계산하는 까닭이 여기에 있다.""",
)
doc.edges(
    H((1, 0), softmax(0, a)),
    floats=True,
    caption=(
        """The loss in three number formats, when the true class scores $0$ and the other $a$. A cross marks a wrong
        result, and brackets hold its relative error.""",
        """정답의 점수가 $0$, 오답의 점수가 $a$일 때 세 가지 수 형식으로 계산한 손실. ✗ 표시는 틀린 값이고 괄호 안은
        상대오차다.""",
    ),
    label="floats",
)
