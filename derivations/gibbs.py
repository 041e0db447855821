from sympy import IndexedBase, Ne, ln, symbols

from infoproof.derive import KL, Document, H, calc, distribution, log, size, uniform

p, q = symbols("p q", cls=IndexedBase)
n, x = symbols("n x")

doc = Document("Gibbs' inequality", ko="깁스 부등식")
doc.say(
    """We have been calling $KL(p||q)$ a waste, as if it could not be negative. That needs a proof, for single terms of
    the sum certainly can be: a model that overrates an outcome is less surprised by it than the truth is. The point
    is that probabilities add up to one, so overrating one outcome means underrating another, and the loss always
    outweighs the gain.""",
    ko="""지금까지 $KL(p||q)$를 낭비라고 불러 왔지만, 음수가 될 수 없다는 것은 증명이 필요하다. 합의 항 하나하나는
    음수일 수 있기 때문이다. 어떤 결과를 과대평가한 모델은 그 결과에 실제보다 덜 놀란다. 그러나 확률의 합은 1이므로
    한 결과를 과대평가하면 다른 결과를 과소평가하게 되고, 그 손해가 언제나 이득보다 크다.""",
)
doc.given(distribution(p, q))

doc.section("The inequality", ko="부등식")
doc.say(
    "Everything rests on one fact: the graph of the logarithm lies below its tangent at $1$ ([#tangent]).",
    ko="필요한 사실은 하나뿐이다. 로그의 그래프는 $x = 1$에서 그은 접선보다 위로 올라가지 않는다([#tangent]).",
)
doc.plot(
    ln(x),
    x - 1,
    over=(x, 0.2, 3),
    caption=("The logarithm touches its tangent only at $x = 1$.", "로그와 그 접선은 $x = 1$에서만 만난다."),
    label="tangent",
)
doc.theorem(KL(p, q) >= 0, title=("Gibbs", "깁스"), label="gibbs-inequality")
doc.corollary(KL(p, q) > 0, title=("only the truth wastes nothing", "낭비가 없는 모델은 하나뿐이다"), given=Ne(p, q))

doc.section("Consequences", ko="따라 나오는 것들")
doc.say(
    "Together with [the split](#split), this says that no model can beat the truth.",
    ko="여기에 [분해 정리](#split)를 합치면, 어떤 모델도 실제 분포보다 나을 수 없음을 알 수 있다.",
)
doc.corollary(calc(H(p, q)).eq(H(p) + KL(p, q)).ge(H(p)), label="floor")
doc.say(
    "Now take the uniform model on the $n$ outcomes. It follows that no distribution is more uncertain.",
    ko="이번에는 결과 $n$개 위의 균등분포를 모델로 삼아 보자. 균등분포보다 불확실한 분포는 없다는 결론이 나온다.",
)
doc.corollary(calc(H(p)).le(H(p, uniform(n))).eq(log(n)), given={n: size(p)})
doc.say(
    """A quantity that is never negative and vanishes only when $p = q$ looks like a distance. It is not one, because
    it matters which distribution is the truth.""",
    ko="""음수가 되지 않고 $p = q$일 때만 0이 되니 KL은 거리처럼 보인다. 그러나 어느 쪽이 실제 분포인지에 따라 값이
    달라지므로 거리가 아니다.""",
)
doc.counterexample(calc(KL(p, q)).eq(KL(q, p)), title=("KL is not symmetric", "KL은 대칭이 아니다"))
