from infoproof.derive import Book

doc = Book(
    "Entropy and the price of a wrong model",
    ko="엔트로피와 틀린 모델의 대가",
    subtitle=("From surprisal to decision trees", "놀라움에서 의사결정 나무까지"),
    chapters=[
        "entropy",
        "code_table",
        "cross_entropy",
        "gibbs",
        "code_length",
        "likelihood",
        "binary_loss",
        "limits",
        "information_gain",
    ],
)
doc.say(
    """These notes follow one idea, the surprise of an outcome, from the length of a code word to the loss of a
    classifier and the questions of a decision tree. They ask for no more than logarithms and a first course in
    calculus.""",
    ko="""이 책은 ‘결과가 주는 놀라움’이라는 생각 하나를 코드의 길이에서 분류기의 손실까지, 다시 의사결정 나무의
    질문까지 따라간다. 로그와 기초 미적분만 알면 읽을 수 있다.""",
)
doc.say(
    """Each result shows its standing. *Proved by the kernel* means that infoproof's proof checker has verified
    it for every case that its hypotheses allow, zeros and infinities included. *Computed* marks values worked out
    exactly and rounded only for printing. The rest is *quoted without proof*.""",
    ko="""명제마다 근거를 밝혀 두었다. *커널이 증명함*은 가정이 허락하는 모든 경우를, 0과 무한대까지 포함하여
    infoproof의 증명 검사기가 확인했다는 뜻이다. *계산함*은 값을 정확히 구한 뒤 인쇄할 때만 반올림했다는 뜻이다.
    나머지에는 *증명 없이 인용함*이라고 적었다.""",
)
