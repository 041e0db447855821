from sympy import IndexedBase, Ne, ln, symbols

from infoproof.derive import KL, Document, H, calc, log, size, uniform

p, q = symbols("p q", cls=IndexedBase)
n, x = symbols("n x")

doc = Document("Gibbs' inequality", ko="깁스 부등식")
doc.say(
    """We have been calling $KL(p||q)$ a waste, as if it could not be negative. That needs a proof, for single terms of
    the sum certainly can be: a model that overrates an outcome is less surprised by it than the truth is. The point
    is that probabilities add up to one, so overrating one outcome means underrating another, and the loss always
    outweighs the gain.""",
    ko="""지금까지 $KL(p||q)$를 낭비라고 불러 왔지만, 이 값이 음수가 될 수 없다는 것은 증명해야 한다. 합의 항 하나하나는
    음수일 수 있기 때문이다. 어떤 결과를 과대평가한 모델은 그 결과에 실제보다 덜 놀란다. 그러나 확률의 합은 1이므로
    한 결과를 과대평가하면 다른 결과를 과소평가하게 되고, 그 손해가 언제나 이득보다 크다.""",
)

doc.section("The inequality", ko="부등식")
doc.say(
    """Everything rests on one fact: the logarithm never rises above its tangent at $1$, so that {ln(x) <= x - 1} for
    all $x > 0$ ([#tangent]). Applied to $q[i]/p[i]$, it gives $p[i]*ln(p[i]/q[i]) >= p[i] - q[i]$. This also holds
    where $p[i] = 0$, as it then says only that $0 >= -q[i]$.""",
    ko="""필요한 사실은 하나뿐이다. 로그의 그래프는 $x = 1$에서 그은 접선 위로 올라가지 않으므로, $x > 0$이면
    {ln(x) <= x - 1}이다([#tangent]). 여기에 $q[i]/p[i]$를 대입하면 $p[i]*ln(p[i]/q[i]) >= p[i] - q[i]$를 얻는다.
    $p[i] = 0$일 때 이 부등식은 $0 >= -q[i]$일 뿐이므로 역시 성립한다.""",
    where=x > 0,
)
doc.plot(
    ln(x),
    x - 1,
    over=(x, 0.2, 3),
    caption=("The logarithm touches its tangent only at $x = 1$.", "로그와 그 접선은 $x = 1$에서만 만난다."),
    label="tangent",
)
doc.theorem(KL(p, q) >= 0, title=("Gibbs", "깁스"), label="gibbs-inequality")
doc.corollary(
    KL(p, q) > 0,
    title=("only the truth wastes nothing", "낭비가 없는 모델은 하나뿐이다"),
    given=Ne(p, q),
    label="strict-gibbs",
)

doc.section("Consequences", ko="깁스 부등식의 귀결")
doc.say(
    "Together with [the split](#split), this says that no model can beat the truth.",
    ko="여기에 [분해 정리](#split)를 합치면, 어떤 모델도 실제 분포보다 나을 수 없음을 알 수 있다.",
)
doc.corollary(calc(H(p, q)).eq(H(p) + KL(p, q)).ge(H(p)), label="floor")
doc.say(
    "With the uniform model, it follows that on $n$ outcomes nothing is more uncertain than a fair draw.",
    ko="이번에는 균등분포를 모델로 삼아 보자. 결과가 $n$개일 때 균등분포보다 불확실한 분포는 없다는 결론이 나온다.",
)
doc.corollary(calc(H(p)).le(H(p, uniform(n))).eq(log(n)), given={n: size(p)})
doc.say(
    """A quantity that is never negative and vanishes only when $p = q$ looks like a distance. It is not one, because
    it matters which distribution is the truth.""",
    ko="""음수가 되지 않고 $p = q$일 때만 0이 되니 KL은 거리처럼 보인다. 그러나 어느 쪽이 실제 분포인지에 따라 값이
    달라지므로 거리가 아니다.""",
)
doc.counterexample(calc(KL(p, q)).eq(KL(q, p)), title=("KL is not symmetric", "KL은 대칭이 아니다"))
