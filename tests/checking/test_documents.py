"""Unmarked documents. In those under documents/, a comment marks each line that holds a mistake."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import infoproof

DOCUMENTS = sorted(Path(__file__).with_name("documents").iterdir())
WRONG = re.compile(r"(<!--|[%#]) wrong")


@pytest.fixture
def check(tmp_path):
    def run(text, suffix=".md", **options):
        path = tmp_path / f"notes{suffix}"
        path.write_text(text, encoding="utf-8")
        return infoproof.check(path, **options)

    return run


def verdicts(report):
    return [(result.line, "ok" if result else result.verdict) for result in report.results]


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)
def test_every_mistake_is_found_and_nothing_else(path):
    lines = path.read_text(encoding="utf-8").split("\n")
    report = infoproof.check(path)
    assert {line for line, verdict in verdicts(report) if verdict != "ok"} == {
        number for number, line in enumerate(lines, 1) if WRONG.search(line)
    }
    assert sum(map(bool, report.results)) >= 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gain(S, Wind) = 0.940 - 0.892 = 0.048", ["ok"]),
        ("$1.58 - 2/3 = 0.92$", ["ok"]),
        ("$-\\log 0.5 = 0.693$ nats, or $-\\log 0.5 = 0.693$ bit", ["ok", "refuted"]),
        ("log₂ 4 = 2 비트이고 log₂ 8 = 4자리예요", ["ok", "refuted"]),
        ("| a | $H(X|Y) \\le H(X)$ | 1 + 1 = 3 |\n|-|-|-|", ["ok", "refuted"]),
        ("From $5 to $6, and $2*3*4 = 24$, and 2*3*4 = 25.", ["ok", "refuted"]),
        ("$p = (0.5, 0.5)$\n\n# Later\n\n$H(p) = 1$ bit\n\n$p = (1, 0)$\n\n$H(p) = 1$ bit", ["ok", "refuted"]),
        ("With $x = 4$, $\\log_2 x = 2$.\n\nLater $\\log_2 x = 3$.", ["ok"]),
        ("$p = (1/2, 1/2)$ and $q = (1/4, 3/4)$, so $H(p) < H(q)$.", ["refuted"]),
        ("$\\newcommand{\\lb}[1]{\\log_2 #1}$\n\n$\\lb{8} = 3$ and $\\lb 4 = 3$", ["ok", "refuted"]),
        ("$p = (1, 0)$, $q = (1/2, 1/4, 1/4)$.\n\n$H(p, q) \\ge H(p)$", ["ok"]),
        ("```math\n\\log_2 8 = 4\n```", ["refuted"]),
        (
            "$p = (0.5, 0.5)$\n\n| x | a | b |\n|-|-|-|\n| p(x) | 0.9 | 0.1 |\n\n$H(p) = 0.469$, $H(p) = 1$",
            ["ok", "refuted"],
        ),
        ("With `p = [0.5, 0.5]`, $H(p) = 1$ and `-log2(0.25) = 3`.", ["ok", "refuted"]),
        ("$2^{20} = 1{,}048{,}576$ and $2^{10} \\cdot 1\\,000 = 1{,}024{,}001$", ["ok", "refuted"]),
        ("$H(X|Y) \\ge H(X)$, with equality if they are independent.", ["refuted"]),
        ("For the joint entropy, $H(X,Y) = H(X) + H(Y)$.", ["refuted"]),
        ("$I(X;Y) < 0$", ["refuted"]),
        ("① log2(8) = 3 ② log2(4) = 3 (5 points)", ["ok", "refuted"]),
        ("Hb(0.1) ~ 0.469", ["ok"]),
    ],
)
def test_claims_are_found(check, text, expected):
    assert [verdict for _, verdict in verdicts(check(text))] == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("$H(Y) = 0.940$", "label"),
        ("Solve $2^n = 1024$.", "equation to solve"),
        ("$H(X) = -\\sum_x p(x) \\log p(x)$", "definition"),
        ("If they are independent, $H(X,Y) = H(X) + H(Y)$.", "not true in general"),
        ("## Independent variables\n\n$H(X|Y) = H(X)$", "not true in general"),
        ("독립일 때 $H(X|Y) = H(X)$", "not true in general"),
        ("$H(X|Y) \\ne H(X)$", "not true in general"),
        ("$p = (0.5, 0.5)$\n\n```python\np = np.array([0.9, 0.1])\n```\n\n$H(p) = 0.469$", "label"),
        ("$p = (0.5, 0.5)$, $q = (0.9, 0.1)$.\n\n# Equality\n\n$H(p, q) = H(p)$ when they agree.", "suppose others"),
        ("$p = (0.5, 0.5)$. Now let $p$ be $(0.9, 0.1)$, so $H(p) = 0.469$.", "label"),
        ("q = (0.5, 0.5)이다. q를 (0.9, 0.1)로 바꾸면 H(q) = 0.469이다.", "label"),
        ("$p = (0.5, 0.5)$, $q = (0.9, 0.1)$.\n\nAgreement means $KL(p||q) = 0$.", "suppose others"),
        ("1 + 2 + 3... + 10 = 55", "leaves out"),
        ("$2 \\star 3 + 1 = 7$", "cannot be read"),
        ("`x` + 1 = 7", "cannot be read"),
        ("3/2 = 1,5", "cannot be read"),
        ("log(1,5) = 0.405", "decimal comma"),
        ("2^10 = 1 KB", "longer formula"),
        ("$p = (0.5, 0.5)$.\n\nA coin with chances 0.9 and 0.1 has $H(p) = 0.469$.", "listed after it"),
        ("Which of the following hold?\n\n(a) $H(X|Y) = H(X)$", "not true in general"),
        ("Students often think that $KL(p||q) = KL(q||p)$.", "not true in general"),
        ("Let $Y = g(X)$.\n\n$H(Y) \\le H(X)$", "not true in general"),
        ("$H(Y) \\le H(X)$, where $Y = g(X)$.", "not true in general"),
        ("In Python, 0.1 + 0.2 = 0.30000000000000004.", "something else"),
        ("$H(X) = 1.75$ and $H(Y) = 2$.\n\n$H(X) < H(X,Y)$", "not true in general"),
    ],
)
def test_what_is_not_judged_is_listed_with_the_reason(check, text, reason):
    report = check(text)
    assert (report.results, report.status) == ([], 0)
    assert reason in report.skipped[-1]["reason"]
    assert "skipped" in str(report).splitlines()[-1]


def test_a_chain_starts_at_its_first_line(check):
    rows = ["a &= 1 + 1 \\\\", "&= 2 \\\\", "b &= 1", "- 2 \\\\", "&= 1"]
    text = "\n".join(["Intro", "", "$$", "\\begin{aligned}", *rows, "\\end{aligned}", "$$", "", "c = 2 * 2", "= 5"])
    assert verdicts(check(text)) == [(5, "ok"), (7, "refuted"), (13, "refuted")]


def test_the_base_comes_from_the_claim_the_option_the_example_and_the_document_in_turn(check):
    first = "log 2 = 0.693; log 3 = 1.099; log 4 = 2; log 8 = 3 bits; log 6 = 1.792"
    text = f"# A\n\n{first}\n\n# B\n\nlog 16 = 4\n\n# C\n\nlog 5 = 7\n"
    results = check(text).to_dict()["results"]
    assert [(r["verdict"], r["unit"]) for r in results] == [
        ("rounded", "nats"), ("rounded", "nats"), ("refuted", "nats"), ("proved", "bits"), ("rounded", "nats"),
        ("proved", "bits"), ("refuted", "nats"),
    ]  # fmt: skip
    assert results[2]["hints"] == ["wrong-base"]
    assert ["example" in results[5]["base"], "document" in results[6]["base"]] == [True, True]
    assert [place for place, result in enumerate(check(text, unit="bits").results) if result] == [2, 3, 5]


def test_included_latex_files_are_read_once_and_share_their_macros(tmp_path):
    files = {
        "main.tex": "\\usepackage{names}\\newcommand{\\n}{8}\n\\input{part}\n$\\lb \\m = 2$\n\\input{gone}",
        "part.tex": "\\newcommand{\\m}{4}$\\lb \\n = 4$ \\input{main}",
        "names.sty": "\\newcommand{\\lb}{\\log_2}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    report = infoproof.check(tmp_path).to_dict()
    found = [(Path(result["file"]).name, result["line"], result["verdict"]) for result in report["results"]]
    assert found == [("main.tex", 3, "proved"), ("part.tex", 1, "refuted")]
    assert [(entry["line"], entry["formula"]) for entry in report["skipped"]] == [(4, "\\input{gone}")]


def test_the_choices_of_an_exam_question_are_not_claims(check):
    text = "\\question $\\log_2 8 = 3$\n\\begin{choices}\\choice $\\log_2 4 = 1$\\end{choices}"
    assert verdicts(check(text, ".tex")) == [(1, "ok")]


def notebook(*cells):
    extra = {"code": {"outputs": [], "execution_count": None}, "markdown": {}}
    listed = [{"cell_type": kind, "metadata": {}, "source": source, **extra[kind]} for kind, source in cells]
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed}, ensure_ascii=False, indent=1
    )


def test_a_notebook_is_read_cell_by_cell_and_its_code_is_not_run(check, tmp_path):
    witness = tmp_path / "ran"
    text = notebook(
        ("markdown", "$p = (0.5, 0.5)$"),
        ("code", f"open({str(witness)!r}, 'w')\n1 + 1 == 3"),
        ("markdown", "So\n$H(p) = 2$ bits"),
        ("code", "%%claims\ngiven x = 2\nx = 2"),
    )
    assert [(r.cell, r.line, bool(r)) for r in check(text, ".ipynb").results] == [(3, 2, False), (4, 3, True)]
    assert not witness.exists()


SAMPLES = {
    ".claims": "# 동전 하나의 엔트로피\ngiven 동전 = (1/2, 1/2)\nH(동전) = 2 - 1\n---\n-log2 0.25 = 3 bits\n",
    ".md": "# 동전 하나의 엔트로피\n\n- 놀라움은 $-\\log_2 0.5 = 2 - 1$ 비트\n\n-log2 0.25 = 3 비트이다.\n",
}
SAMPLES[".ipynb"] = notebook(("markdown", SAMPLES[".md"]))
SAVINGS = {
    "windows line ends": lambda text: text.replace("\n", "\r\n").replace("\\n", "\\r\\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp949": lambda text: text.encode("cp949"),
    "non-breaking spaces": lambda text: re.sub(r'(?<=[^\s:",]) (?=\S)', "\u00a0", text).encode(),
    "typographic minus": lambda text: (
        text.replace("-log", "−log").replace("2 - 1", "2 − 1").replace("$-", "$−").encode()
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("suffix", SAMPLES)
def test_the_way_a_file_is_saved_changes_nothing(tmp_path, suffix, saving):
    path = tmp_path / f"sample{suffix}"
    path.write_bytes(SAVINGS[saving](SAMPLES[suffix]))
    report = infoproof.check(path)
    assert (verdicts(report), report.errors, report.skipped) == ([(3, "ok"), (5, "refuted")], [], [])


@pytest.mark.parametrize(
    ("text", "suffix", "words"),
    [
        ("\\def\\a{\\a\\a}$\\a = 1$", ".tex", "expands without end"),
        ("{" * 5000, ".tex", "nested too deeply"),
        ("[1, 2]", ".ipynb", "not a Jupyter notebook"),
        ("{", ".ipynb", "not a Jupyter notebook"),
        ("\0\1\2", ".md", "not text"),
        ("1 = 1", ".docx", "not a sheet"),
    ],
)
def test_a_file_that_cannot_be_read_is_an_error(check, text, suffix, words):
    report = check(text, suffix)
    assert report.status == 2
    assert words in report.errors[0]["message"]


PIECES = [
    *"$\\{}()[]|=<>&%`*_^,.-+#\n ", "\n\n", "$$", "\\\\", "1", "0.5", "p", "H(", "log", "\\frac", "\\text{", "\\[",
    "```", "\\begin{align}", "\\end{align}", "\\newcommand{\\a}", "\\a", "\\section", "\\item",
    "given ", "이고", " = 2",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from([".md", ".tex", ".txt", ".claims"]))
def test_any_document_gives_a_report(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_text(text, encoding="utf-8")
    report = infoproof.check(path, timeout=0.2, verbose=True)
    listed = report.to_dict()
    assert all(1 <= entry["line"] <= text.count("\n") + 1 for entry in listed["results"] + listed["skipped"])
    assert "1 file" in str(report)
