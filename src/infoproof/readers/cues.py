"""What the words around a formula say about it, in English or Korean."""

import re
from enum import Flag, auto


class Cue(Flag):
    CONDITION = auto()
    """It is said to hold only sometimes: "if", "when", "independent", "…일 때"."""
    SPECIAL = auto()
    """It may be about particular variables: "here", "for this channel", "at the optimum"."""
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
        r"here|our|for (?:this|these|that|such|an?|the)|in (?:this|these|that|such)|at (?:the|its)|channel"
        r"|identical\w*|stationary|perfect\w*|lossless|optim\w+|extreme|copy|constant|pure|equally likely",
        r"\\to\b|->|→|여기서|이 예|채널|최[적솟댓]|완[전벽]|[일치같동].{0,2}[하으]면",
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
        r"|counterexample|absurd|contradiction|nonsense",
        r"\b(?:wrong|incorrect|false)\s*+[:!)]|\?\W*+$|[❌✗]|흔한 실수|실수하|오답|오해|착각|틀렸"
        r"|틀린 (?:계산|식|풀이)|거짓이|반례|모순|성립하지 않|잘못(?:이다|된 (?:계산|식))|안 된다",
    ),
    Cue.MACHINE: (
        r"float\w*|ieee|mod|modulo|gf|xor|parity|boolean|overflow\w*|underflow\w*|integer division|in binary",
        r"\\[pb]?mod|부동\s?소수|모듈로|이진수|2진수",
    ),
    Cue.BITS: (r"in bits|base[- ](?:2|two)", r"[(\[](?:bits?|비트)[)\]]|밑[이은을]? ?2|(?:비트|bit) ?단위"),
    Cue.NATS: (r"in nats|base[- ]\W?e|natural (?:log\w*|units?)", r"[(\[]nats?[)\]]|자연 ?로그|nat ?단위"),
    Cue.DITS: (r"in (?:dits|hartleys)|base[- ](?:10|ten)|common log\w*", r"상용 ?로그|밑[이은을]? ?10"),
}
_PATTERNS = {cue: re.compile(rf"\b(?:{words})\b|{others}", re.IGNORECASE) for cue, (words, others) in _WORDS.items()}


def cues_in(text: str) -> Cue:
    found = NO_CUE
    for cue, pattern in _PATTERNS.items():
        if pattern.search(text):
            found |= cue
    return found


def is_assumption(sentence: str) -> bool:
    """Whether a sentence assumes something of the variables for those that follow it."""
    structure = (
        r"independent|markov|i\.?i\.?d|function of|deterministic|uniform|\\to\b|->|→|독립|마르?코프|의 함수|균등"
    )
    assuming = r"\b(?:assum\w+|suppos\w+|let|consider|take|following|below|throughout)\b|가정|하자|다음"
    return bool(re.search(assuming, sentence, re.IGNORECASE) and re.search(structure, sentence, re.IGNORECASE))
