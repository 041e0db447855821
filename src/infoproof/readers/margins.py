"""The words just before and after a chain, which may be its unit or may belong to one of its sides."""

import re

from infoproof.readers.chains import UNIT

_ANSWER = r"[-−]?[\d.]++…?%?"
_WORDED = re.compile(
    rf"({_ANSWER})[ ~]*+[(\[]?(?:\\(?:text\w*+|mathrm|mbox) ?\{{[ ~(\[]*+([^{{}}]*+)\}}|({UNIT}))[)\]]?"
)
_UNIT_AFTER = re.compile(rf" ?(?:\(|in )?({UNIT})")
_MAY_GO_ON = re.compile(
    r"""\s*+(?:%|per\ ?cent|퍼센트|프로
    | thousand|[mb]illion|dozen|[만억천조](?![큼약])                                      # 1 million, 2만
    | (?:[kmgt]i?(?:b|bits?|bps|bytes?)?|bytes?|ms|min|(?:second|minute|hour|point|cent)s?)\b  # 1 KB, 30 minutes
    | [가-힣]{0,2}바이트|[분초점](?![가-힣]{3})|시간
    | out\ of|(?:in|to)\ \d|and\ a\ half                                                  # 1 in 4
    | ,\s*+[-−]?[\d./]++\s*+(?:[,.]\s|$)                                                  # 0.5, 0.3, 0.2
    | [^\W\d_]++\ ?[+×*/÷]\s*+\d|[가-힣]++\ [-−]\ \d                                      # 3개 + 4개
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_HAVE_BEGUN = re.compile(r"(?:(?:half|root|log|%|\d) of|twice|base|root|[\d)]의|분의|배의|루트|로그) *+$|[\d)]  $")


def read_ending(side: str, after: str) -> tuple[str, bool]:
    """A last side with its unit and without other words, and whether what follows may belong to it."""
    side = re.sub(r"(?<=\d) ?[(\[]%[)\]]$", "%", side)
    if worded := _WORDED.fullmatch(side):
        side, after = worded[1], worded[2] or worded[3] or ""
    if (unit := _UNIT_AFTER.match(after)) and not re.search(UNIT, side):
        side += f" {unit[1]}"
    return side, bool(_MAY_GO_ON.match(after))


def may_have_begun(side: str, before: str) -> bool:
    """Whether the words before unmarked mathematics may be part of it, as in "the entropy of 9/14 = 0.94"."""
    if re.fullmatch(r"[\d./ ]++", side) and re.search(r"\b(?:of|for|at) *+$", before):
        return True
    return bool(_MAY_HAVE_BEGUN.search(before) or (re.match(r"[-−–] ", side) and re.search(r"[)\]] *+$", before)))
