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

_WORDS = {
    Cue.CONDITION: r"\b(?:if|iff|when|whenever|unless|provided|assum\w+|suppos\w+|given that|as long as|conditions?"
    r"|only (?:for|at|in|under)|equality|(?:in)?dependen\w+|indep|markov|i\.?i\.?d|uniform\w*|determin\w+|function of"
    r"|cases?|noise(?:less|-free)|memoryless|invertible|bijecti\w+|one-hot|data.processing|sufficient)\b"
    r"|\\(?:iff|implies|perp|(?:Long)?(?:Left)?rightarrow)|[⇒⇔⟹⟺⊥]"
    r"|때(?!문)|경우|가정|등호|조건(?!부)|독립|마르?코프|균[등일]|결정[적론]|의 함수|원.?핫|[가-힣](?<![하보쓰르풀러반측화꾸])면(?![가-힣])",
    Cue.SPECIAL: r"\b(?:here|our|for (?:this|these|that|such|an?|the)|in (?:this|these|that|such)|channel|identical\w*"
    r"|stationary|perfect\w*|lossless|optim\w+|at (?:the|its)|extreme|copy|constant|pure|equal\w* likely)\b"
    r"|\\to\b|->|→|여기서|이 예|채널|최[적솟댓]|완[전벽]|[일치같동].{0,2}[하으]면",
    Cue.CHANGED: r"\b(?:were|becomes?|chang\w+|one-hot|match(?:es|ed)|equals|perfect\w*)\b|[다라]면|같으면|일치하",
    Cue.UNIFORM: r"\b(?:uniform\w*|fair|equally likely)\b|균[등일]|공정|고르게",
    Cue.ALWAYS: r"(?<!not )\b(?:always|for (?:all|any|every)|identit(?:y|ies))\b|항상|언제나|항등식",
    Cue.SOLVING: r"\b(?:solv\w+|set(?:ting)?|such that|satisf\w+|(?:what|which) value)\b|풀[어면자]|방정식|놓[으고]|미분하|만족",
    Cue.DISOWNED: r"\b(?:(?:a|the|common|classic|typical) mistakes?|mistakenly|misconceptions?|fallac\w+|pitfalls?|myths?"
    r"|erroneous\w*|tempt\w+|typo|misprint|(?:is|are|was|be)(?: \w+)? (?:wrong|incorrect|false)(?! \w+ive)|true or false"
    r"|not (?:always |generally )?(?:true|correct|hold|write|the case)|(?:isn|don|doesn)['’]t (?:true|hold|write)"
    r"|(?:wrongly|incorrectly) (?:wr|comput|calculat|claim|stat|conclud)\w+|need not|whether|disprove|counterexample|absurd"
    r"|contradiction|nonsense)\b|\b(?:wrong|incorrect|false)\s*+[:!)]|\?\W*+$|[❌✗]"
    r"|흔한 실수|실수하|실수다|오답|오해|착각|틀렸|틀린 (?:계산|식|풀이)|거짓이|반례|모순|성립하지 않|잘못(?:이다|된 (?:계산|식))|안 된다",
    Cue.MACHINE: r"\b(?:float\w*|ieee|mod|modulo|gf|xor|parity|boolean|overflow\w*|underflow\w*|integer division"
    r"|in binary)\b|\\[pb]?mod|부동\s?소수|모듈로|이진수|2진수",
    Cue.BITS: r"\bin bits\b|[(\[]bits?[)\]]|\bbase[- ](?:2|two)\b|밑[이은을]? ?2|(?:비트|bit) ?단위|\(비트\)",
    Cue.NATS: r"\bin nats\b|[(\[]nats?[)\]]|\bbase[- ]\W?e\b|\bnatural (?:log|unit)|자연 ?로그|nat ?단위",
    Cue.DITS: r"\bin (?:dits|hartleys)\b|\bbase[- ](?:10|ten)\b|\bcommon log|상용 ?로그|밑[이은을]? ?10",
}
_PATTERNS = {cue: re.compile(words, re.IGNORECASE) for cue, words in _WORDS.items()}


def cues_in(text: str) -> Cue:
    found = NO_CUE
    for cue, pattern in _PATTERNS.items():
        if pattern.search(text):
            found |= cue
    return found


def is_assumption(sentence: str) -> bool:
    """Whether a sentence assumes something of the variables for those that follow it."""
    structure = r"independent|markov|i\.?i\.?d|function of|deterministic|uniform|\\to\b|독립|마르?코프|의 함수|균등"
    assuming = r"\b(?:assum\w+|suppos\w+|let|consider|take|following|below|throughout)\b|가정|하자|다음"
    return bool(re.search(assuming, sentence, re.IGNORECASE) and re.search(structure, sentence, re.IGNORECASE))
