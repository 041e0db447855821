"""Plain text as LaTeX that prints it."""

import re

from pylatexenc.latexencode import UnicodeToLatexEncoder

_ENCODER = UnicodeToLatexEncoder(replacement_latex_protection="braces-all", unknown_char_warning=False)

# Characters that the encoder has no command for, or would print as something else.
_SPELLED = {
    '"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}",
    "‖": r"\ensuremath{\|}", "✓": r"\checkmark{}", "✗": r"\ensuremath{\times}", "−": r"\ensuremath{-}",
    **{digit: rf"\textsubscript{{{value}}}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{character: f"\\{character}" for character in "#$%&_{}"},
}  # fmt: skip


def escape(text: str) -> str:
    """Characters that LaTeX has no command for, such as Hangul, are kept as they are."""
    spelled = re.sub(
        r"[^a-zA-Z0-9 ]", lambda found: _SPELLED.get(found[0]) or _ENCODER.unicode_to_latex(found[0]), text
    )
    return re.sub(r"([-,'])(?=\1)", r"\1{}", spelled)  # Doubled, these would join into a dash or a quotation mark.
