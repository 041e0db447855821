"""What the words around a formula say about it, in English or Korean."""

import re
from enum import Flag, auto


class Cue(Flag):
    CONDITION = auto()
    """It is said to hold only sometimes: "if", "when", "independent", "…일 때"."""
    EQUALITY = auto()
    """It says when equality holds, which sets no condition on an inequality."""
    SPECIAL = auto()
    """It may be about particular variables: "here", "for this channel", "at the optimum"."""
    SOMETIMES = auto()
    """A comparison in it may be about one case: "for a coin", "can", "otherwise"."""
    CHANGED = auto()
    """It supposes other values than those written down: "were", "becomes"."""
    UNIFORM = auto()
    ALWAYS = auto()
    SOLVING = auto()
    DISOWNED = auto()
    """The writer does not assert it: a mistake to avoid, or a question."""
    MACHINE = auto()
    """Its arithmetic is not that of real numbers: floating point, or modulo 2."""
    BITS = auto()
    NATS = auto()
    DITS = auto()


NO_CUE = Cue(0)

# "For the joint entropy" and "for a pair of variables" single nothing out.
_GENERIC = (
    r"(?:(?:joint|conditional|mutual|relative|cross|kl|discrete|random|general|(?:pair|triple) of)[ -])*+"
    r"(?:entropy|information|divergence|variables?|distributions?|exam|proof|record)\b(?! (?:with|that|on|over))"
)
_EQUALITY = re.compile(r"\b(?:with|and) equality\b|[(;] ?equality\b|[,(] ?(?:단,? )?등호[는가]", re.IGNORECASE)
# It is the prediction that is wrong there, and not the formula.
_SUPPOSED_WRONG = re.compile(r"\b((?:if|when|whenever)\b[^,.]{1,40}?) (?:wrong|incorrect|false)\b", re.IGNORECASE)
_CHOICE = re.compile(
    r"\b(?:which (?:one )?of the|which (?:\w+ )?(?:is|are) (?:true|false|correct|wrong)"
    r"|(?:t|true) ?(?:or|/) ?f(?:alse)?\b"
    r"|(?:select|choose|circle|mark) (?:all|each|the))|다음 중|옳(?:은|지 않은) 것|틀린 것|참[,/·] ?거짓|[O○] ?/ ?[X×]",
    re.IGNORECASE,
)

# English whole words, and then other patterns: signs, and Korean, whose words take endings.
_WORDS = {
    Cue.CONDITION: (
        r"if|iff|when|whenever|unless|provided|assum\w+|suppos\w+|given that|as long as|conditions?|equality|cases?"
        r"|only (?:for|at|in|under)|(?:in)?dependen\w+|indep|markov|i\.?i\.?d|uniform\w*|determin\w+|function of"
        r"|noise(?:less|-free)|memoryless|invertible|bijecti\w+|one-hot|data.processing|sufficient",
        r"\\(?:iff|implies|perp|(?:Long)?(?:Left)?rightarrow)|[⇒⇔⟹⟺⊥]|(?:\\to|->|→) ?\w+ ?(?:\\to|->|→)"
        r"|때(?!문)|경우|가정|등호|조건(?!부)|독립|마르?코프"
        r"|균[등일]|결정[적론]|의 함수|원.?핫|[가-힣](?<![하보쓰르풀러반측화꾸])면(?![가-힣])",
    ),
    Cue.SPECIAL: (
        rf"here(?! is| are|['’]s)|our|for (?:this|these|that|such|an?|the)(?! {_GENERIC})|in (?:this|these|that|such)"
        r"|at (?:the|its)|channel|identical\w*|stationary|perfect\w*|lossless|optim\w+|extreme|copy|constant|pure"
        r"|equally likely|the (?:table|data|source)|nothing about|no information|secrecy|an example|happens",
        r"\\to\b|->|→|여기서|이 (?:예|문제|표)|채널|최[적솟댓]|완[전벽]|[일치같동].{0,2}[하으]면",
    ),
    Cue.SOMETIMES: (
        r"binary|bernoulli|coins?|die|dice|two|outcomes|class(?:es)?|values|examples?|can|may|might|possibl\w+|means"
        r"|otherwise|typically|usually|often|in general|correlated|differ\w*|distinct|useful|informative|since|because"
        r"|hence|thus|therefore|so|indeed|we (?:see|get|find|need|want)",
        r"이진|동전|주사위|클래스|예[를제시]|수도? 있|보통|일반적|다르|다른|따라서|그래서|므로|때문",
    ),
    Cue.CHANGED: (r"were|becomes?|chang\w+|one-hot|match(?:es|ed)|equals|perfect\w*", r"[다라]면|같으면|일치하"),
    Cue.UNIFORM: (r"uniform\w*|fair|equally likely", r"균[등일]|공정|고르게"),
    Cue.ALWAYS: (r"(?<!not )always|for (?:all|any|every)|identit(?:y|ies)", r"항상|언제나|항등식"),
    Cue.SOLVING: (
        r"solv\w+|set(?:ting)?|such that|satisf\w+|(?:what|which) value|equation|roots?",
        r"풀[어면자]|방정식|놓[으고]|미분하|만족",
    ),
    Cue.DISOWNED: (
        r"(?:a|the|common|classic|typical) mistakes?|mistakenly|misconceptions?|fallac\w+|pitfalls?|myths?|erroneous\w*"
        r"|tempt\w+|typo|misprint|(?:is|are|was|be)(?: \w+)? (?:wrong|incorrect|false)(?! \w+ive)|true or false"
        r"|not (?:always |generally )?(?:true|correct|hold|write|the case)|(?:isn|don|doesn)['’]t (?:true|hold|write)"
        r"|(?:wrongly|incorrectly) (?:wr|comput|calculat|claim|stat|conclud)\w+|need not|whether|disprove"
        r"|counterexample|absurd|contradiction|nonsense|(?:find|spot|fix|correct) the (?:errors?|flaw)|deduct"
        r"|(?:not|n['’]t|never|fails? to) (?:satisfy|obey|have|imply|mean|follow|assume|expect|guarantee)|violat\w+"
        r"|(?:people|students|beginners|many|some|might|may|could|would|often) (?:\w+ )?"
        r"(?:think|believe|expect|guess|hope)|(?:students?|people) (?:\w+ )?(?:wr[io]te|answered)"
        r"|naive(?:ly)?(?! bayes)",
        r"\b(?:wrong|incorrect|false)\s*+[:!)]|\|\W*+(?:wrong|incorrect|false|no|(?-i:F)|거짓)\s*+(?:\||$)"
        r"|[이가은는] 아[니닙님닌]|생각하기 쉽|감점|\?\W*+$|[❌✗]|흔한 실수|실수하|오답|오해|착각|틀렸"
        r"|틀린 (?:계산|식|풀이)|거짓이|반례|모순|성립하지 않|잘못(?:이다|된 (?:계산|식))|안 된다",
    ),
    Cue.MACHINE: (
        r"float\w*|ieee|mod|modulo|gf|xor|parity|boolean|overflow\w*|underflow\w*|integer division|in binary"
        r"|python|numpy|javascript|matlab|computers?",
        r"\\[pb]?mod|파이썬|컴퓨터|부동\s?소수|모듈로|이진수|2진수",
    ),
    Cue.BITS: (r"in bits|base[- ](?:2|two)", r"[(\[](?:bits?|비트)[)\]]|밑[이은을]? ?2|(?:비트|bit) ?단위"),
    Cue.NATS: (r"in nats|base[- ]\W?e|natural (?:log\w*|units?)", r"[(\[]nats?[)\]]|자연 ?로그|nat ?단위"),
    Cue.DITS: (r"in (?:dits|hartleys)|base[- ](?:10|ten)|common log\w*", r"상용 ?로그|밑[이은을]? ?10"),
}
_PATTERNS = {cue: re.compile(rf"\b(?:{words})\b|{others}", re.IGNORECASE) for cue, (words, others) in _WORDS.items()}


def cues_in(text: str) -> Cue:
    text = _SUPPOSED_WRONG.sub(r"\1", text)
    clause = _EQUALITY.search(text)
    found = (Cue.EQUALITY if clause else NO_CUE) | (Cue.DISOWNED if offers_choices(text) else NO_CUE)
    for cue, pattern in _PATTERNS.items():
        if pattern.search(text[: clause.start()] if clause and cue in Cue.CONDITION | Cue.SPECIAL else text):
            found |= cue
    return found


def offers_choices(sentence: str) -> bool:
    """Whether the formulas that follow are for the reader to judge."""
    return bool(_CHOICE.search(sentence))


def is_assumption(sentence: str) -> bool:
    """Whether a sentence assumes something of the variables for those that follow it."""
    structure = (
        r"independent|markov|i\.?i\.?d|function of|deterministic|uniform|\\to\b|->|→|독립|마르?코프|의 함수|균등"
    )
    assuming = r"\b(?:assum\w+|suppos\w+|let|consider|take|following|below|throughout)\b|가정|하자|다음"
    return bool(re.search(assuming, sentence, re.IGNORECASE) and re.search(structure, sentence, re.IGNORECASE))
