from sympy import Idx, IndexedBase, symbols

from infoproof.derive import KL, Document, H, calc, distribution, empirical, log, mean, sample

p, p_hat, q, r, x = symbols("p p_hat q r x", cls=IndexedBase)
k = Idx("k")
loss = mean(-log(q[x[k]]), k)

doc = Document("Likelihood and the empirical distribution", ko="우도와 경험분포", unit="nats")
doc.say(
    """In practice nobody hands us the true distribution. All we have is a sample $x$, whose observations $x[k]$ are
    drawn independently. The probability that a model $q$ gives to the whole sample, its *likelihood*, is the product
    of the $q[x[k]]$. Take the logarithm, change its sign and divide by the size of the sample: what is left is the
    model's mean surprisal, $mean(-log(q[x[k]]), k)$.""",
    ko="""현실에서는 아무도 실제 분포를 알려 주지 않는다. 주어지는 것은 서로 독립인 관측 $x[k]$를 모은 표본 $x$뿐이다.
    모델 $q$가 표본 전체에 주는 확률, 곧 *우도*는 $q[x[k]]$를 모두 곱한 값이다. 여기에 로그를 취하고 부호를 바꾼 뒤
    표본의 크기로 나누면 모델이 느끼는 놀라움의 평균 $mean(-log(q[x[k]]), k)$가 된다.""",
)
doc.say(
    """This is the *negative log-likelihood* per observation, the loss that most classifiers are trained on. As is usual
    in that trade, we now measure in nats.""",
    ko="""이것이 관측 하나당 *음의 로그우도*이며, 대부분의 분류기가 학습하면서 줄이는 손실이다. 이 분야의 관례대로
    이제부터 단위는 내트를 쓴다.""",
)
doc.given(distribution(q), sample(x))

doc.section("The loss is a cross-entropy", ko="손실은 크로스 엔트로피다")
doc.say(
    "The *empirical distribution* gives each outcome the share of the sample that it makes up.",
    ko="각 결과가 표본에서 차지하는 비율을 그 결과의 확률로 삼은 분포를 *경험분포*라 한다.",
)
doc.given({p_hat: empirical(x)})
doc.say(
    """If we collect equal observations, the mean over the sample becomes a sum over outcomes, and [the split](#split)
    applies.""",
    ko="같은 관측끼리 모으면 표본에 대한 평균이 결과에 대한 합으로 바뀌어, [분해 정리](#split)를 쓸 수 있다.",
)
doc.theorem(calc(loss).eq(H(p_hat, q)).eq(H(p_hat) + KL(p_hat, q)), label="loss-split")
doc.example(
    {p: (0.5, 0.3, 0.2), q: (0.25, 0.25, 0.5)},
    """Against the truth $p$, the model has {H(p, q)=:.4}, made up of {H(p)=:.4} and {KL(p||q)=:.4}. Suppose that in a
    thousand draws from $p$ the three outcomes come up $473$, $315$ and $212$ times. The loss on this sample is
    {H(counts(473, 315, 212), q):.4}: close to $H(p, q)$, but not equal to it, because a sample only approximates its
    source.""",
    ko="""실제 분포 $p$에 대하여 이 모델의 비용은 {H(p, q)=:.4}이고, 이는 {H(p)=:.4}와 {KL(p||q)=:.4}의 합이다.
    $p$에서 천 번을 뽑았더니 세 결과가 각각 $473$번, $315$번, $212$번 나왔다고 하자. 이 표본에서의 손실은
    {H(counts(473, 315, 212), q):.4}다. $H(p, q)$에 가깝지만 같지는 않다. 표본은 실제 분포의 근사일 뿐이기 때문이다.""",
)

doc.section("Maximum likelihood", ko="최대우도추정")
doc.say(
    """The first part of the loss in [#loss-split] depends on the data alone. So the model under which the sample is
    most likely is the one with the least divergence from the empirical distribution.""",
    ko="""[#loss-split]에서 손실의 첫 부분은 데이터만으로 정해진다. 따라서 표본의 우도를 가장 크게 하는 모델은 곧
    경험분포로부터의 KL이 가장 작은 모델이다.""",
)
doc.corollary(
    calc(loss - mean(-log(r[x[k]]), k)).eq(H(p_hat, q) - H(p_hat, r)).eq(KL(p_hat, q) - KL(p_hat, r)),
    title=("more likely means closer", "우도가 높을수록 가깝다"),
    given=[distribution(r), q > 0, r > 0],
)
doc.say(
    """If every distribution is allowed as a model, the winner is the empirical distribution itself. It gives
    probability zero to whatever the sample happened to miss, and will be infinitely surprised when that turns up.
    This is overfitting in its simplest form.""",
    ko="""모든 분포를 모델로 허용하면 가장 좋은 모델은 경험분포 자신이다. 그런데 경험분포는 표본에 우연히 빠진 결과에
    확률 0을 주므로, 나중에 그 결과가 나오면 무한히 놀란다. 과적합의 가장 단순한 모습이다.""",
)
doc.corollary(
    calc(loss).eq(H(p_hat, q)).ge(H(p_hat)).eq(H(p_hat, p_hat)),
    title=("no model is more likely", "우도가 가장 큰 모델"),
)
