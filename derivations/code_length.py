from sympy import Idx, IndexedBase, Sum, symbols

from infoproof.derive import Document, H, calc, counts, sequence, size

p, q, length = symbols("p q l", cls=IndexedBase)
i = Idx("i", (1, size(p)))
kraft_inequality = Sum(2 ** -length[i], i) <= 1

doc = Document("How short can a code be?", ko="코드는 얼마나 짧아질 수 있는가")
doc.say(
    """Short code words are scarce. Of all long strings of digits, the share $2^(-k)$ begins with a given word of $k$
    digits. In a *prefix code*, where no word begins another, these shares cannot overlap, so they add up to at most
    $1$. Write $l[i]$ for the length of the word for outcome $i$.""",
    ko="""짧은 코드는 귀하다. 충분히 긴 이진열 가운데 특정한 $k$자리 코드로 시작하는 것의 비율은 $2^(-k)$이다. 어떤
    코드도 다른 코드의 앞부분이 아닌 *접두 코드*에서는 이 몫들이 겹치지 않으므로 그 합이 $1$을 넘지 못한다. 결과
    $i$에 붙인 코드의 길이를 $l[i]$로 쓰자.""",
)
doc.quote(
    """If a binary code can be decoded without ambiguity, its lengths $l[i]$ meet the bound below. Conversely, any
    positive whole numbers that meet it are the lengths of a prefix code.""",
    ko="""유일하게 복호되는 이진 코드의 길이 $l[i]$는 아래 부등식을 만족한다. 거꾸로, 자연수 $l[i]$가 이 부등식을
    만족하면 그 길이를 갖는 접두 코드가 존재한다.""",
    formula=kraft_inequality,
    title=("Kraft–McMillan", "크래프트–맥밀런"),
    label="kraft",
)

doc.section("The lower bound", ko="하한")
doc.say(
    """So the numbers $2^(-l[i])$ are like a model that may leave some probability unspent. The proof of
    [Gibbs' inequality](#gibbs-inequality) still applies, and no such model beats the truth.""",
    ko="""그러므로 $2^(-l[i])$를 합이 $1$에 못 미칠 수도 있는 모델로 볼 수 있다. [깁스 부등식](#gibbs-inequality)의
    증명이 그대로 통하므로, 이런 모델도 실제 분포보다 나을 수 없다.""",
)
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
    "With $q = p$, this shows that the best code comes within one digit of the entropy.",
    ko="특히 $q = p$로 놓으면, 가장 좋은 코드의 평균 길이와 엔트로피의 차이가 한 자리 미만임을 알 수 있다.",
)
doc.say(
    """To read a word is to ask a yes-or-no question for each digit, so the cross-entropy is often described as the
    expected number of questions. That is exact for every $p$ only if the model is *dyadic*: if its probabilities are
    powers of $1/2$, so that nothing is rounded. Otherwise the number of questions per outcome merely approaches
    $H(p, q)$, as ever longer blocks of outcomes are coded together.""",
    ko="""코드를 읽는 일은 자리마다 예/아니요로 묻는 일과 같아서, 크로스 엔트로피를 질문 수의 기댓값이라고 흔히
    설명한다. 이 말이 모든 $p$에 대하여 맞는 것은 모델의 확률이 모두 $1/2$의 거듭제곱이어서 올림할 것이 없을 때뿐이다.
    그 밖의 경우에는 결과를 점점 길게 묶어 부호화할 때 결과 하나당 질문 수가 $H(p, q)$에 다가갈 뿐이다.""",
)
doc.example(
    {p: counts(4, 2, 1, 1), q: counts(1, 1, 2, 4)},
    "This model is dyadic. Its code asks {shannon_length(p, q):.3} questions on average, and indeed {H(p, q)=:.3}.",
    ko="올림할 것이 없으므로 평균 질문 수 {shannon_length(p, q):.3}번은 {H(p, q)=:.3}와 같다.",
)
doc.example(
    {p: (0.9, 0.1)},
    """With the true model, the cross-entropy is only {H(p, p):.3}. Yet Shannon's code ([#rounded-code]) asks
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
