"""Every text exists in both languages, and the source and the texts agree on keys and placeholders."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import infoproof
from infoproof.documents.model import Code, Emphasis, Notation
from infoproof.documents.texts import LANGUAGES, prose, say, topic_texts
from infoproof.notation import parse
from infoproof.terms import InputError, phrase

PACKAGE = Path(infoproof.__file__).parent
TOPICS = sorted(path.stem for path in (PACKAGE / "documents" / "texts").glob("*.toml"))
TEXTS = {f"{topic}.{name}": versions for topic in TOPICS for name, versions in topic_texts(topic).items()}


def placeholders(text):
    return set(re.findall(r"(?<!\\)\{(\w+)\}", text))


@cache
def source_nodes():
    return [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


def key_pattern(node):
    """A regular expression for the keys that a string or an f-string can be, if it starts like a key."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    if not parts or not isinstance(parts[0], ast.Constant) or not re.match(r"[a-z_]+\.", str(parts[0].value)):
        return None
    return "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"\w+" for part in parts)


def phrase_calls():
    for node in source_nodes():
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "phrase" and node.args:
            key = node.args[0]
            for choice in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                if pattern := key_pattern(choice):
                    yield pattern, {keyword.arg for keyword in node.keywords}


def test_every_text_has_both_languages_with_the_same_placeholders():
    assert [key for key, versions in TEXTS.items() if set(versions) != set(LANGUAGES)] == []
    assert [
        key for key, versions in TEXTS.items() if placeholders(versions["en"]) != placeholders(versions["ko"])
    ] == []


@pytest.mark.parametrize("topic", TOPICS)
def test_notation_in_a_text_parses_and_holds_no_placeholder(topic):
    parts = [part for versions in topic_texts(topic).values() for text in versions.values() for part in prose(text)]
    assert [part for part in parts if isinstance(part, Code | Notation) and placeholders(part[0])] == []
    for part in parts:
        if isinstance(part, Notation):
            parse(part.source)


def test_every_phrase_in_the_source_has_a_text():
    assert [pattern for pattern, _ in phrase_calls() if not any(re.fullmatch(pattern, key) for key in TEXTS)] == []


def test_every_phrase_in_the_source_fills_its_placeholders():
    literal = [(pattern.replace("\\.", "."), given) for pattern, given in phrase_calls() if None not in given]
    assert [key for key, given in literal if key in TEXTS and placeholders(TEXTS[key]["en"]) - given] == []


def test_every_text_is_used():
    used = re.compile("|".join(set(filter(None, map(key_pattern, source_nodes())))))
    assert [key for key in TEXTS if not used.fullmatch(key)] == []


def test_values_are_printed_translated_or_listed():
    listed = phrase("document.theorem", number=(parse("H(X|Y)"), phrase("document.proof"), 3, Emphasis("x")))
    assert say(listed, "en") == "Theorem H(X|Y), Proof, 3 and x"
    assert say(listed, "ko") == "정리 H(X|Y), 증명, 3, x"


def test_a_value_is_never_read_as_markup():
    assert say(phrase("document.theorem", number="{number} $x$ `y`")) == "Theorem {number} $x$ `y`"


def test_prose_reads_notation_code_and_escapes():
    assert [part for part in prose(r"$p$ is \$5, `a_b` {c}") if part] == [
        Notation("p"), " is ", "$", "5, ", Code("a_b"), " ", "{c}",
    ]  # fmt: skip


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="en, ko"):
        say(phrase("document.proof"), "fr")
