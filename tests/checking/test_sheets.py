import json
import subprocess
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import infoproof
from infoproof.cli import main
from infoproof.cli.checks import ProgressLine

# True, but by an identity of roots that the normal form does not know.
OPEN = "sqrt(3 + 2 sqrt(2)) = 1 + sqrt(2)"
LESSON = """\
given p = (1/2, 1/4, 1/8, 1/8)  # the truth
given q = (1/8, 1/8, 1/4, 1/2)
H(p) = 1.75
H(p, q) = 2.25
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def written(text, name="sheet.claims"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return written


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("given p = (1/2, 1/2); H(p) = 1; given p = (1, 0); H(p) = 0", "proved proved"),
        ("given q = p; given p = (1/2, 1/2); H(q) = 1; given p = (1, 0); H(q) = 0", "proved proved"),
        ("given X, Y ~ [[1/2, 0], [0, 1/2]]; given X ~ (1, 0); H(X) = 0", "proved"),
        ("given distribution(p, q); given p = (1/2, 1/2); H(p) = 1", "proved"),
        ("given X -> Y -> Z; H(Z|X,Y) = H(Z|Y); ---; H(Z|X,Y) = H(Z|Y)", "proved refuted"),
        ("given H(A) <= R; given R <= 1; H(A) <= 1", "proved"),
        ("given 0 <= x <= 1/4; argmax(x (1 - x), x) = 1/4", "proved"),
        ("unit nats; ---; Hb(1/2) = 0.693; unit bit; Hb(1/2) = 0.693", "rounded refuted"),
        ('H({"#1": 1/2, b: 1/2}) = 1 # a comment', "proved"),
    ],
)
def test_givens_and_units_hold_from_their_line_on(write, lines, expected):
    report = infoproof.check(write(lines.replace("; ", "\n")))
    assert (" ".join(result.verdict for result in report.results), report.errors) == (expected, [])


def test_fenced_sheets_go_on_from_each_other(write):
    report = infoproof.check(write("```claims\ngiven x = 2\n```\n\n> ```claims\n> x^2 = 5\n> ```\n", "notes.md"))
    assert [(result.line, result.verdict) for result in report.results] == [(6, "refuted")]


def test_a_bad_line_or_file_hides_nothing_else(write):
    write("given p = (1, 0)\ngiven p = (1/2, 1/2\nH(p) = 0\n1 + = 2\n1 = 2\n", "notes/a.claims")
    write("\0", "notes/b.md")
    write("1 + 1 = 2", "notes/c.txt")
    write("1 + 1 = 3", "notes/.hidden.txt")
    report = infoproof.check("notes", "missing.md")
    assert [error["line"] for error in report.errors] == [2, 3, 4, None, None]
    assert "line 2" in report.errors[1]["message"]
    assert [result.verdict for result in report.results] == ["refuted", "proved"]
    assert "1 + = 2\n          ^" in str(report)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("1 = 1\n1/3 = 0.33", 0),
        ("# nothing", 0),
        ("1 = 1\n1 = 2", 1),
        ("1 = 2\n1 =", 2),
        (f"1 = 1\n{OPEN}", 3),
        (f"1 = 2\n{OPEN}", 1),
    ],
)
def test_the_exit_status(write, text, status):
    assert main(["check", write(text)]) == status


def test_the_report_reads_like_a_compilers(write, capsys):
    assert main(["check", write(LESSON)]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("sheet.claims:4: ✗ refuted")
    assert lines[1].split(None, 1) == ["Source", "H(p, q) = 2.25"]
    assert all(words in " ".join(lines) for words in ("2.625", "unweighted-average"))
    assert lines[-1] == "2 claims in 1 file: 1 proved, 1 refuted."


def test_a_file_without_claims_says_so(write):
    assert str(infoproof.check(write("Only words.", "notes.md"))) == "No claims found in 1 file."


def test_json_korean_and_saved_reports(write, capsys, tmp_path):
    main(["check", write(LESSON), "--json", "--lang", "ko", "-o", "report.html"])
    result = json.loads(capsys.readouterr().out)["results"][1]
    assert (result["file"], result["line"], result["hints"]) == ("sheet.claims", 4, ["unweighted-average"])
    assert "올바른 값" in result["reason"]
    assert "반박됨 1" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_report_never_overwrites_what_it_checked(write, tmp_path):
    assert main(["check", write("1 + 1 = 2", "notes.md"), "-o", "notes.md"]) == 2
    assert (tmp_path / "notes.md").read_text() == "1 + 1 = 2"


def test_progress_is_shown_and_then_cleared(write, capsys):
    line = ProgressLine(patience=0)
    infoproof.check(write(LESSON), progress=line)
    line.clear()
    shown = capsys.readouterr().err
    assert "1/2 sheet.claims" in shown
    assert shown.endswith("\r\x1b[K")


def test_the_claims_cell(tmp_path):
    shell = InteractiveShell(ipython_dir=str(tmp_path), config=Config({"HistoryManager": {"enabled": False}}))
    shell.run_line_magic("load_ext", "infoproof")
    report = shell.run_cell_magic("claims", "", LESSON)
    assert [(result.line, result.verdict) for result in report.results] == [(4, "proved"), (5, "refuted")]
    assert "unweighted" in report._repr_markdown_()


def test_pytest_makes_a_test_of_each_claim(write):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", write(LESSON + "1 +\n")]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    assert "2 failed, 1 passed" in printed
    assert "sheet.claims:4: ✗ refuted" in printed
