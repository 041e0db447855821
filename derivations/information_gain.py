from sympy import IndexedBase, symbols

from infoproof.derive import KL, Data, Document, H, I, calc, distribution

p, q, m = symbols("p q m", cls=IndexedBase)
X, Y, t = symbols("X Y t")
KOREAN = {
    "Day": "날", "Outlook": "날씨", "Sunny": "맑음", "Overcast": "흐림", "Rain": "비",
    "Temperature": "기온", "Hot": "더움", "Mild": "온화", "Cool": "서늘",
    "Humidity": "습도", "High": "높음", "Normal": "보통", "Wind": "바람", "Weak": "약함", "Strong": "강함",
    "Play": "테니스", "Yes": "친다", "No": "안 친다",
}  # fmt: skip
tennis = Data("play-tennis", "Play", ko=KOREAN)

doc = Document("Information gain and decision trees", ko="정보 이득과 의사결정 나무")
doc.say(
    """A decision tree predicts a class $Y$ by asking about one feature at a time. A good question is one that leaves
    little uncertainty behind, and entropy lets us put a number on that. We measure in bits again.""",
    ko="""의사결정 나무는 속성을 하나씩 물어 가며 클래스 $Y$를 예측한다. 좋은 질문이란 묻고 난 뒤에 불확실성이 적게
    남는 질문이고, 엔트로피를 쓰면 이를 수로 잴 수 있다. 단위는 다시 비트다.""",
)

doc.section("What a question is worth", ko="질문의 가치")
doc.definition(
    calc(I(X, Y)).eq(H(Y) - H(Y, given=X)),
    """A feature $X$ sorts the data into branches. Let $H(Y|X)$ be the entropy of the class within a branch, averaged
    by the sizes of the branches. The *information gain* of $X$ is the drop in entropy,""",
    ko="""속성 $X$는 데이터를 몇 개의 가지로 나눈다. 각 가지 안에서 구한 클래스의 엔트로피를 가지의 크기로 가중하여
    평균한 값을 $H(Y|X)$라 하자. 이때 줄어든 엔트로피를 $X$의 *정보 이득*이라 한다.""",
)
doc.say(
    """A single branch can be more mixed than the whole, but on average a question never hurts. To see why, take two
    branches that hold the shares $t$ and $1 - t$ of the data, with class distributions $p$ and $q$. The gain is what
    we would waste by coding both branches with the table of their mixture $m$, and by
    [Gibbs' inequality](#gibbs-inequality) no waste is negative.""",
    ko="""가지 하나만 보면 전체보다 더 뒤섞여 있을 수도 있다. 그러나 평균으로는 질문해서 손해 보는 일이 없다. 데이터를
    $t$와 $1 - t$의 비율로 나눈 가지 둘의 클래스 분포가 $p$, $q$라고 하자.
    정보 이득은 양쪽 모두에 혼합 분포 $m$의 코드표를 쓸 때의 낭비와 같고, 낭비는
    [깁스 부등식](#gibbs-inequality)에 따라 음수가 될 수 없다.""",
)
doc.theorem(
    calc(H(m) - t * H(p) - (1 - t) * H(q)).eq(t * KL(p, m) + (1 - t) * KL(q, m)).ge(0),
    title=("a gain is never negative", "정보 이득은 음수가 아니다"),
    given=[distribution(p, q), "0 < t < 1", {m: t * p + (1 - t) * q}],
)
doc.say(
    """The same holds for any number of branches. If $r[i, j]$ is the share of the data in branch $i$ and class $j$, the
    gain is the divergence of $r$ from the table that we would see if branch and class were independent.""",
    ko="""가지가 몇 개든 마찬가지다. 가지 $i$에 속하고 클래스가 $j$인 데이터의 비율을 $r[i, j]$라 하면, 정보 이득은
    가지와 클래스가 독립일 때 나올 표를 모델로 삼은 KL이다.""",
)
doc.corollary("sum(r[i,j]*log(r[i,j]/(sum(r[i,k], k)*sum(r[k,j], k))), i, j) >= 0", given="distribution(r)")

doc.section("Will they play tennis?", ko="테니스를 칠까?")
doc.say(
    """[#tennis] is Quinlan's classic example: the weather on fourteen days, and whether it was fit for tennis. We
    compute the gain of every feature, ask about the best one, and do the same within each branch until all its days
    agree. Below, $S$ stands for the days that are still in question, and e(S) for the entropy of their class. Each
    number is rounded from its exact value, so a difference of two printed ones may be off in its last digit.""",
    ko="""[#tennis]의 자료는 퀸런의 고전적인 예로, 열나흘 동안의 날씨와 그날 테니스를 쳤는지를 적은 것이다. 속성마다
    정보 이득을 구하여 가장 큰 것을 먼저 묻고, 가지 안의 답이 모두 같아질 때까지 가지마다 같은 일을 되풀이한다.
    아래에서 $S$는 아직 나누어야 할 날들의 집합이고, e(S)는 그 안에서 구한 클래스의 엔트로피다.
    수는 저마다 정확한 값에서 반올림했으므로, 적힌 값끼리 빼면 끝자리가 어긋날 수 있다.""",
)
doc.data_table(tennis, caption=("Fourteen days.", "열나흘의 기록."), label="tennis")
doc.gains(tennis, title=("the first question", "첫 질문"))
doc.say(
    "The overcast days already agree. Among the sunny days, we start afresh.",
    ko="흐린 날은 이미 답이 하나로 모였다. 맑은 날들만 놓고 처음부터 다시 계산한다.",
)
doc.gains(tennis, "Sunny", title=("the sunny days", "맑은 날"))
doc.say(
    """The rainy days go the same way, and the result is the tree of [#tennis-tree]. Its leaves are pure, so it makes no
    mistake on these fourteen days. That alone promises little about a fifteenth: asking for the number of the day
    would have given pure branches and the largest possible gain at once, and taught us nothing.""",
    ko="""비 오는 날들도 같은 방법으로 나누면 [#tennis-tree]의 나무를 얻는다. 잎마다 답이 하나뿐이니 이 열나흘에서는
    틀리는 일이 없다. 그렇다고 열닷새째도 맞힌다는 보장은 없다. 며칠째인지를 물었다면 단번에 가장 큰 정보 이득을
    얻었겠지만, 거기서 배울 것은 아무것도 없다.""",
)
doc.decision_tree(tennis, caption=("The finished tree.", "완성된 나무."), label="tennis-tree")
