from sympy import Derivative, Ne, ln, symbols

from infoproof.derive import KL, Document, Hb, argmin, calc, minimum

p, q = symbols("p q")
loss = -p * ln(q) - (1 - p) * ln(1 - q)

doc = Document("The floor under the loss", ko="손실의 하한", unit="nats")
doc.say(
    """A classifier sees the same input many times, and the labels disagree: a share $p$ of them say yes. The classifier
    must answer with a single probability $q$. How small can it make its loss? We measure in nats.""",
    ko="""입력이 같아도 라벨은 다를 수 있다. 어떤 입력에 붙은 라벨 가운데 ‘예’의 비율이 $p$라고 하자. 분류기는
    이 입력에 확률 $q$ 하나로 답해야 한다. 손실을 어디까지 줄일 수 있을까? 단위는 내트다.""",
)
doc.given("0 < p < 1", "0 < q < 1")
doc.definition(
    calc("H((p, 1 - p), (q, 1 - q))").eq(loss),
    "With two outcomes, the cross-entropy is called the *binary cross-entropy* or *log loss*:",
    ko="결과가 둘뿐일 때의 크로스 엔트로피를 *이진 크로스 엔트로피* 또는 *로그 손실*이라 한다.",
)

doc.section("The best answer", ko="가장 좋은 답")
doc.lemma(
    calc(Derivative(loss, q)).eq((1 - p) / (1 - q) - p / q).eq((q - p) / (q * (1 - q))),
    title=("the slope", "기울기"),
)
doc.say(
    """The slope has the sign of $q - p$. So the loss falls until $q$ reaches $p$ and rises from there on: the best
    answer is the honest one, and no other does as well.""",
    ko="""기울기의 부호는 $q - p$의 부호와 같다. 손실은 $q$가 $p$에 이를 때까지 줄다가 그 뒤로는 늘어난다. 정직한
    답이 가장 좋은 답이고, 그만큼 좋은 답은 달리 없다.""",
)
doc.theorem(
    calc(loss).eq(Hb(p) + KL((p, 1 - p), (q, 1 - q))).gt(Hb(p)),
    title=("every other answer loses more", "다른 답은 모두 더 나쁘다"),
    given=Ne(q, p),
)
doc.corollary(calc(argmin(loss, q)).eq(p), title=("the only minimum", "유일한 최솟점"))
doc.corollary(calc(minimum(loss, q)).eq(Hb(p)), title=("the floor", "하한"))
doc.say(
    """Behind this is [the split](#split) again. Training can remove the divergence, but the entropy belongs to the
    labels, and no model, however large, can remove that. A learning curve that levels off above zero may have
    nothing left to learn.""",
    ko="""이것도 결국 [분해 정리](#split)다. 학습으로 없앨 수 있는 것은 KL뿐이고, 엔트로피는 라벨의 몫이라 모델을
    아무리 키워도 사라지지 않는다. 학습 곡선이 0보다 높은 데서 멈췄다면 더 배울 것이 없어서일 수도 있다.""",
)

doc.section("Labels that disagree", ko="엇갈리는 라벨")
doc.problem(
    9,
    "Find the loss of the confident answer $q = 0.99$. Which answer is best, and what does it lose?",
    ko="자신 있게 $q = 0.99$라고 답할 때의 손실을 구하라. 가장 좋은 답과 그때의 손실은 얼마인가?",
    given={p: 0.7},
).solution(
    """The yes labels contribute only {-p*log(0.99):.3}, but the others contribute {-(1 - p)*log(0.01):.3}, for a total
    of {H((p, 1 - p), (0.99, 0.01)):.3}. The best answer is {argmin(-p*ln(q) - (1 - p)*ln(1 - q), q):.1}, where the
    loss is {minimum(-p*log(q) - (1 - p)*log(1 - q), q):.3}, the entropy of the labels ([#loss-curve]).""",
    ko="""‘예’ 라벨에서 생기는 손실은 {-p*log(0.99):.3}뿐이지만 나머지 라벨에서 {-(1 - p)*log(0.01):.3}가 생겨, 합은
    {H((p, 1 - p), (0.99, 0.01)):.3}다. 가장 좋은 답은 {argmin(-p*ln(q) - (1 - p)*ln(1 - q), q):.1}이고, 그때의
    손실 {minimum(-p*log(q) - (1 - p)*log(1 - q), q):.3}는 라벨의 엔트로피와 같다([#loss-curve]).""",
)
doc.plot(
    {loss: ("loss", "손실")},
    over=(q, 0.01, 0.99),
    level=Hb(p),
    mark=argmin(loss, q),
    where={p: 0.7},
    caption=(
        "The loss in nats for $p = 0.7$, against the answer $q$. It touches its floor once.",
        "$p = 0.7$일 때 답 $q$에 따른 손실(내트). 하한에는 한 점에서만 닿는다.",
    ),
    label="loss-curve",
)
