from sympy import Idx, IndexedBase, Sum, symbols

from infoproof.derive import KL, Document, H, calc, counts, distribution, log, preset, size, uniform

p, q = symbols("p q", cls=IndexedBase)
i = Idx("i", (1, size(p)))

doc = Document("Cross-entropy is entropy plus KL", ko="크로스 엔트로피 = 엔트로피 + KL")
doc.say(
    "Outcomes follow $p$, but our model says $q$. We now show that its cost always falls into two parts.",
    ko="결과는 $p$를 따르는데 모델은 $q$로 예측한다. 이때의 비용이 언제나 두 부분으로 나뉜다는 것을 보이자.",
)
doc.given(distribution(p, q))

doc.section("The split", ko="두 부분으로 나누기")
doc.definition(
    calc(H(p, q)).eq(Sum(-p[i] * log(q[i]), i)),
    "The *cross-entropy* is the model's surprisal, averaged over the truth:",
    ko="모델이 느끼는 놀라움을 실제 분포로 평균한 값을 *크로스 엔트로피*라 한다.",
)
doc.definition(
    calc(KL(p, q)).eq(Sum(p[i] * log(p[i] / q[i]), i)),
    "The *Kullback–Leibler divergence* is the average of how much more surprised the model is than it need be:",
    ko="모델이 필요 이상으로 느끼는 놀라움의 평균을 *쿨백–라이블러 발산*이라 한다.",
)
doc.say(
    """In both sums a term with $p[i] = 0$ counts as $0$, whatever $q[i]$ is, and a term with $p[i] > 0$ and
    $q[i] = 0$ counts as $inf$.""",
    ko="두 합에서 $p[i] = 0$인 항은 $q[i]$가 무엇이든 $0$으로, $p[i] > 0$인데 $q[i] = 0$인 항은 $inf$로 본다.",
)
doc.theorem(
    calc(H(p, q))
    .eq(Sum(-p[i] * log(q[i]), i))
    .eq(Sum(-p[i] * log(p[i]) + p[i] * log(p[i] / q[i]), i))
    .eq(H(p) + KL(p, q)),
    title=("the split", "분해 정리"),
    label="split",
)

doc.section("What the zeros do", ko="확률이 0일 때")
doc.say(
    """It is tempting to split the logarithm and call that the whole proof, but the rule for doing so needs positive
    numbers. A model that calls a real event impossible makes both sides infinite. The equation then holds only in
    the sense that $inf = H(p) + inf$, and it cannot be rearranged freely. We write $q > 0$ for a model that has
    no zero.""",
    ko="""로그를 쪼개는 한 줄로 증명이 끝났다고 하고 싶지만, 그 계산 규칙은 양수에만 통한다. $p[i] > 0$인 결과를
    모델이 배제하면 양변이 함께 무한대가 된다. 이때 등식은 $inf = H(p) + inf$라는 뜻으로만 성립하므로
    항을 마음대로 옮길 수 없다. 모델에 0이 하나도 없다는 조건은 $q > 0$으로 쓴다.""",
)
doc.counterexample(calc(H(p)).eq(H(p, q) - KL(p, q)), title=("moving a term across", "항을 옮기면"))
doc.say(
    """Nor is it harmless for the model to believe in outcomes that never occur. Their terms drop out of the sum, but
    the probability spent on them is missing from the outcomes that do occur.""",
    ko="""일어나지 않는 결과에 모델이 확률을 주는 것도 공짜가 아니다. 그 항은 합에서 빠지지만, 거기에 쓴 확률만큼
    실제로 일어나는 결과에 줄 확률이 모자라게 된다.""",
)
doc.example(
    {p: counts(1, 1, 0), q: counts(1, 1, 2)},
    "The model has the first two outcomes in the right ratio, and still wastes {KL(p||q)=}.",
    ko="모델은 앞의 두 결과 사이의 비를 정확히 맞혔는데도 {KL(p||q)=}를 낭비한다.",
)

doc.section("Examples and proofs", ko="예와 증명")
doc.problem(
    8,
    """Compute $H(p, q)$, $H(p)$ and $KL(p||q)$ in nats. Does this prove the split? What if the model were $(1, 0)$,
    and what if the truth were?""",
    ko="""$H(p, q)$, $H(p)$, $KL(p||q)$를 내트 단위로 구하라. 이것으로 분해 정리가 증명되는가? 모델이 $(1, 0)$일
    때와 실제 분포가 $(1, 0)$일 때는 각각 어떻게 되는가?""",
    given={p: (0.5, 0.5), q: (0.9, 0.1)},
    unit="nats",
).solution(
    """We find {H(p, q)=:.3}, {H(p)=:.3} and {KL(p||q)=:.3}, and the last two add up to the first. But that checks one
    pair of distributions out of infinitely many. The false law $H(p, q) = H(q, p)$ passes such a check too, whenever
    we happen to try $p = q$. Only an argument that treats $p$ and $q$ as unknowns, like that of [#split], is a proof.
    With the model $(1, 0)$ the second outcome makes the cross-entropy {H(p, (1, 0))}, and the divergence with it.
    With the truth $(1, 0)$ that outcome drops out instead, and both come to {H((1, 0), q):.3}.""",
    ko="""{H(p, q)=:.3}, {H(p)=:.3}, {KL(p||q)=:.3}이고, 뒤의 둘을 더하면 첫 값이 된다. 그러나 이는 무한히 많은
    분포의 쌍 가운데 하나를 확인한 것일 뿐이다. 틀린 법칙인 $H(p, q) = H(q, p)$도 마침 $p = q$인 예를 고르면 같은
    검사를 통과한다. [#split]에서처럼 $p$와 $q$를 미지수로 둔 논증만이 증명이다. 모델이 $(1, 0)$이면 둘째 결과
    때문에 크로스 엔트로피와 KL이 모두 {H(p, (1, 0))}가 된다. 반대로 실제 분포가 $(1, 0)$이면 둘째 결과는 합에서
    빠지고, 두 값은 모두 {H((1, 0), q):.3}다.""",
)
doc.say(
    "[#playground] has more cases. In the HTML edition you can move $p$ and $q$ yourself.",
    ko="[#playground]에 예를 더 모았다. HTML 판에서는 $p$와 $q$를 직접 움직여 볼 수 있다.",
)
doc.widget(
    preset(("Even belief", "균등한 모델"), counts(4, 2, 1, 1), uniform(4)),
    preset(("Problem 7", "문제 7"), counts(4, 2, 1, 1), counts(1, 1, 2, 4)),
    preset(("Problem 8", "문제 8"), (0.5, 0.5), (0.9, 0.1), unit="nats"),
    preset(("Problem 9", "문제 9"), (0.7, 0.3), (0.99, 0.01), unit="nats"),
    preset(("A zero in the model", "모델에 0이 있을 때"), (0.5, 0.5), (1, 0), unit="nats"),
    caption=("The split, for several truths $p$ and models $q$.", "여러 실제 분포 $p$와 모델 $q$에서 본 분해."),
    label="playground",
)
