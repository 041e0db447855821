import json
from pathlib import Path

import pytest

from infoproof.api.reports import Report
from infoproof.documents import files
from infoproof.documents.model import Document, Paragraph
from infoproof.notation import parse
from infoproof.terms import InputError


class Note(Report):
    def __init__(self, text="∞", certificate=None, sources=()):
        self.text, self.certificate, self.sources = text, certificate, sources

    def document(self):
        return Document("Title", (Paragraph((self.text, " ", parse("1/2"))),))

    def to_dict(self):
        return {"text": self.text}

    def certificate_json(self):
        return self.certificate

    def inputs(self):
        return self.sources


def test_a_report_prints_and_displays_itself():
    from IPython.core.formatters import DisplayFormatter

    assert Note().to_text(encoding="ascii") == "inf 1/2"
    assert DisplayFormatter().format(Note())[0] == {"text/plain": "∞ 1/2", "text/markdown": r"∞ $\frac{1}{2}$"}


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.tex", b"% !TEX"), ("a.PDF", b"%PDF"), ("a.html", b"<!doctype"), ("a.md", b"# Title"), ("a.ipynb", b"{")],
)
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert Note().save(tmp_path / "new" / name).read_bytes().startswith(start)


def test_json_is_the_certificate_where_there_is_one(tmp_path):
    assert json.loads(Note(certificate='{"version": 1}').save(tmp_path / "a.json").read_bytes()) == {"version": 1}
    assert json.loads(Note().save(tmp_path / "a.json").read_bytes()) == {"text": "∞"}


@pytest.mark.parametrize("name", ["a.docx", "a"])
def test_another_suffix_is_refused_with_the_choices(tmp_path, name):
    with pytest.raises(InputError, match=r"\.tex, \.pdf, \.html, \.md, \.ipynb, \.json"):
        Note().save(tmp_path / name)


def test_an_input_is_not_overwritten_under_any_name(tmp_path):
    source = tmp_path / "notes.md"
    source.write_text("mine")
    (tmp_path / "alias.md").symlink_to(source)
    for target in (source, tmp_path / "alias.md"):
        with pytest.raises(InputError, match="is an input"):
            Note(sources=(source,)).save(target)
    assert source.read_text() == "mine"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupted(path, content):
        path.write_text("half")
        raise KeyboardInterrupt

    target = files.write_file(tmp_path / "a.md", b"old")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        files.write_file(target, b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.md", "old")]


def test_a_place_that_cannot_be_written_is_an_input_error(tmp_path):
    (tmp_path / "folder.md").mkdir()
    (tmp_path / "file").touch()
    for target in ("folder.md", "file/a.md"):
        with pytest.raises(InputError, match="cannot write"):
            Note().save(tmp_path / target)
