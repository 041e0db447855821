"""`build`, from Python and from the command line."""

import json

import nbformat
import pytest

import infoproof
from infoproof import InputError
from infoproof.cli import main

IMPORTS = "from infoproof.derive import *\n"


@pytest.fixture
def folder(tmp_path):
    scripts = tmp_path / "scripts"
    scripts.mkdir()

    def write(**sources):
        for name, source in sources.items():
            (scripts / f"{name}.py").write_text(IMPORTS + source, encoding="utf-8")
        return scripts

    return write


FIRST = 'doc = Document("First", ko="첫째")\ndoc.corollary("H(p) >= 0", label="floor")\n'
SECOND = 'doc = Document("Second")\ndoc.say("See [the floor](#floor): {Hb(1/2)}.")\n'


def test_each_chapter_is_written_alone_and_all_as_a_book(folder, tmp_path):
    built = infoproof.build(folder(a=FIRST, b=SECOND, _helper="1/0"), tmp_path / "out")
    expected = {f"{name}.{suffix}" for name in ("a", "b", "book") for suffix in ("tex", "pdf", "html", "md", "ipynb")}
    assert {path.name for path in built.files} == {path.name for path in (tmp_path / "out").iterdir()} == expected
    assert "the floor ([Corollary 1.1]" in (tmp_path / "out/book.md").read_text(encoding="utf-8")
    assert "See the floor: " in (tmp_path / "out/b.md").read_text(encoding="utf-8")
    nbformat.validate(nbformat.read(tmp_path / "out/book.ipynb", 4))


def test_a_book_gives_the_title_and_the_order(folder, tmp_path):
    infoproof.build(folder(a=FIRST, b=SECOND, all='doc = Book("Whole", chapters=["b"])'), tmp_path, format="md")
    book = (tmp_path / "all.md").read_text(encoding="utf-8")
    assert book.index("Whole") < book.index("Second") < book.index("First")


def test_the_languages_do_not_overwrite_each_other(folder, tmp_path, capsys):
    script = folder(a=FIRST + 'print("noise")') / "a.py"
    options = ["--format", "md", "--lang", "en", "--lang", "ko", "--json"]
    assert main(["build", str(script), "-o", str(tmp_path), *options]) == 0
    documents = json.loads(capsys.readouterr().out)["documents"]
    assert [(one["title"], one["files"]) for one in documents] == [
        ("First", [str(tmp_path / "a.md")]),
        ("첫째", [str(tmp_path / "a.ko.md")]),
    ]
    assert documents[0]["statements"] == {"proved": 1, "computed": 0, "quoted": 0}


def test_a_wrong_step_stops_the_build_before_anything_is_written(folder, tmp_path, capsys):
    wrong = 'doc = Document("Wrong")\ndoc.theorem(\n  calc("H(p, q)")\n  .ge("H(p)")\n  .ge("H(q)")\n)'
    assert main(["build", str(folder(a=FIRST, b=wrong)), "-o", str(tmp_path / "out"), "--json"]) == 1
    printed = capsys.readouterr()
    failure = json.loads(printed.out)["failure"]
    assert "b.py:6: " in printed.err and all(given in printed.err for given in failure["counterexample"])
    assert infoproof.prove("H(p) >= H(q)", failure["counterexample"]).verdict == "refuted"
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ({"a": "doc = Document(missing)"}, r"a.py:2: NameError"),
        ({"a": "doc = ("}, r"a.py:2: SyntaxError"),
        ({"a": "raise SystemExit(0)"}, r"a.py:2: SystemExit"),
        ({"a": FIRST + 'doc.say("{H(1, 1)}")'}, r"a.py:4: .*counts"),
        ({"a": "pass"}, "one Document"),
        ({"a": FIRST + 'doc.say("[#nowhere]")'}, r"a.py:4: .*nowhere"),
        ({"b": SECOND, "book": 'doc = Book("All")'}, r"b.py:3: .*floor"),
        ({"a": FIRST, "b": FIRST}, "already used"),
        ({"a": FIRST, "book": SECOND}, "same files"),
        ({"a": 'doc = Book("All", chapters=["lost"])'}, "lost"),
        ({"a": 'doc = Book("One")', "b": 'doc = Book("Two")'}, "each start a Book"),
        ({}, "holds no scripts"),
    ],
)
def test_a_faulty_script_is_an_input_error(folder, tmp_path, sources, cause):
    with pytest.raises(InputError, match=cause):
        infoproof.build(folder(**sources), tmp_path, format="md")


def test_bad_arguments_are_input_errors(folder, tmp_path):
    scripts = folder(a=FIRST)
    (tmp_path / "notes.md").write_text("text", encoding="utf-8")
    for arguments, cause in [
        ({"paths": tmp_path / "absent.py"}, "no file"),
        ({"paths": tmp_path / "notes.md"}, "not a Python script"),
        ({"paths": scripts, "format": "docx"}, "no format"),
        ({"paths": scripts, "lang": "fr"}, "no language"),
        ({"paths": scripts, "output": tmp_path / "notes.md"}, "cannot write"),
    ]:
        with pytest.raises(InputError, match=cause):
            infoproof.build(**{"output": tmp_path, **arguments})


def test_a_title_stays_text(folder, tmp_path):
    infoproof.build(folder(a='doc = Document("a_b & 50% #1 <b>$x$ {1+1}")'), tmp_path, format="html")
    assert "a_b &amp; 50% #1 &lt;b&gt;$x$ {1+1}" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_script_finds_its_helpers_and_its_data_beside_it(folder, tmp_path):
    source = 'from _course_title import TITLE\ndoc = Document(TITLE)\ndoc.data_table(Data("days.csv", "y"))'
    scripts = folder(a=source, _course_title='TITLE = "Shared"')
    (scripts / "days.csv").write_text("x,y\nwet,in\ndry,out\nwet,in\n", encoding="utf-8")
    assert infoproof.build(scripts, tmp_path, format="md").volumes[0].title == "Shared"
    assert "wet" in (tmp_path / "a.md").read_text(encoding="utf-8")
