from sympy import symbols

from infoproof.derive import KL, Document, H, counts, uniform

p, q, u = symbols("p q u")
OUTCOMES = (["sun", "cloud", "rain", "snow"], ["맑음", "흐림", "비", "눈"])

doc = Document("The mistaken code table", ko="잘못 만든 코드표")
doc.say(
    """A weather station reports each day's weather in binary. The four outcomes occur with the frequencies $p$. Its
    engineer may know these, or may assume the even frequencies $u$.""",
    ko="""어느 기상 관측소가 그날의 날씨를 이진수로 보고한다. 네 가지 날씨는 $p$의 비율로 나타난다. 설계자는 이
    비율을 알 수도 있고, 몰라서 균등한 비율 $u$를 가정할 수도 있다.""",
)
doc.given({p: counts(4, 2, 1, 1), u: uniform(4)})

doc.section("A code for the true frequencies", ko="실제 비율에 맞춘 코드")
doc.say(
    """A *code table* gives each outcome a word of digits, and the frequent outcomes should get the short words. In
    [#true-code] the length of each word is exactly the surprisal of its outcome, so the average report is as long as
    the entropy, {H(p):exact .2}. No word begins another, so a stream of reports can be read without separators, by
    walking down [#code-tree] from the top.""",
    ko="""어느 날씨를 어떤 이진열로 보낼지는 *코드표*로 정한다. 보고를 줄이려면 잦은 날씨의 코드가 짧아야 한다.
    [#true-code]에서는 코드의 길이가 그 날씨의 놀라움과 꼭 같다. 그래서 보고 한 번에 드는 평균 길이는 엔트로피인
    {H(p):exact .2}다. 어떤 코드도 다른 코드의 앞부분이 아니므로, [#code-tree]의 나무를 위에서부터 따라 내려가면
    구분 기호 없이도 읽을 수 있다.""",
)
doc.code_table(p, outcomes=OUTCOMES, caption=("The code built for $p$.", "$p$에 맞춘 코드표."), label="true-code")
doc.code_tree(
    p, outcomes=OUTCOMES, caption=("The same code as a tree.", "같은 코드를 나무로 그린 것."), label="code-tree"
)

doc.section("A code for the wrong frequencies", ko="틀린 비율에 맞춘 코드")
doc.say(
    """An engineer who gives an outcome the probability $q[i]$ spends about $-log(q[i])$ digits on it. The weather
    takes no notice and goes on following $p$, so that is how often each of these lengths is paid. Their weighted
    average is the *cross-entropy* $H(p, q)$. Its excess over $H(p)$, the digits wasted, is the
    *Kullback–Leibler divergence* $KL(p||q)$.""",
    ko="""어떤 날씨의 확률을 $q[i]$로 본 설계자는 거기에 약 $-log(q[i])$자리를 배정한다. 그러나 날씨는 설계와
    상관없이 $p$를 따르므로, 각 코드는 $p$의 비율로 전송된다. 이때의 평균 길이를
    *크로스 엔트로피* $H(p, q)$라 하고, 그중 $H(p)$를 넘어 낭비된 부분을 *쿨백–라이블러 발산* $KL(p||q)$라 한다.""",
)
doc.problem(
    5,
    "What does a report cost in the code built for the even frequencies $u$?",
    ko="균등한 비율 $u$에 맞춘 코드로는 보고 한 번에 몇 비트가 드는가?",
).solution(
    "Every word has {surprisal(1/4):bare} digits, so {H(p, u)=} whatever the weather does.",
    ko="코드가 모두 {surprisal(1/4):bare}자리이므로, 날씨가 어떻든 {H(p, u)=}다.",
)
doc.problem(6, "How much of that cost is waste?", ko="그 비용 가운데 낭비는 얼마인가?").solution(
    "Even the best code needs {H(p):.2}, which leaves {KL(p||u)=:exact .2}.",
    ko="가장 좋은 코드로도 {H(p):.2}는 필요하므로 낭비는 {KL(p||u)=:exact .2}다.",
)
doc.problem(
    7,
    "Another engineer has the frequencies backwards and believes $q$. Find the cost of that code, and its waste.",
    ko="다른 설계자가 비율을 거꾸로 알고 $q$에 맞춰 코드를 만들었다. 이 코드의 평균 길이와 낭비를 구하라.",
    given={q: counts(1, 1, 2, 4)},
).solution(
    """Weigh the lengths in [#backward-code] by $p$. This gives {H(p, q)=:exact .3}, of which
    {KL(p||q)=:exact .3} is waste: {KL(p||q)/KL(p||u):.1} times as much as for the engineer who knew nothing.
    A common slip is to take the plain mean of the four lengths, {H(u, q):.2}. That is $H(u, q)$, the cost if all four
    outcomes were equally frequent, and they are not.""",
    ko="""[#backward-code]의 길이를 $p$로 가중하여 평균하면 {H(p, q)=:exact .3}이고, 그중 낭비는
    {KL(p||q)=:exact .3}다. 비율을 아예 몰랐던 설계자의 {KL(p||q)/KL(p||u):.1}배다. 네 길이를 그냥 평균하여
    {H(u, q):.2}라고 답하는 실수가 흔하다. 그 값은 네 날씨가 똑같이 자주 나올 때의 비용 $H(u, q)$인데, 현실은 그렇지
    않다.""",
)
doc.code_table(
    p,
    believed=counts(1, 1, 2, 4),
    outcomes=OUTCOMES,
    caption=("The code built for $q$, used on $p$.", "$q$에 맞춰 만들고 $p$에 쓴 코드표."),
    label="backward-code",
)
doc.say(
    "[#three-codes] sets the three codes side by side. As we shall prove, every cost splits in this way.",
    ko="[#three-codes]에 세 코드를 나란히 놓았다. 비용이 언제나 이렇게 둘로 나뉜다는 것은 뒤에서 증명한다.",
)
doc.bars(
    {H(p): ("entropy", "엔트로피"), KL(p, q): ("waste (KL)", "낭비 (KL)")},
    {
        ("true belief", "실제 비율"): {q: p},
        ("even belief", "균등한 비율"): {q: u},
        ("backward belief", "뒤집힌 비율"): {q: counts(1, 1, 2, 4)},
    },
    caption=(
        "Three codes for the same weather. Only the waste depends on the belief.",
        "같은 날씨에 쓴 세 코드의 평균 길이. 가정한 비율에 따라 달라지는 것은 낭비뿐이다.",
    ),
    label="three-codes",
)
