import pytest

from infoproof.readers.files import read_text
from infoproof.terms import InputError

KOREAN = "날씨,바람,경기\r\n맑음,약함,한다\r\n비,강함,쉰다\r\n"


@pytest.mark.parametrize("text", [KOREAN, "가", "2 비트", "1/2 × 3 = 1.5"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_korean_text_comes_back_from_each_encoding(tmp_path, encoding, text):
    (path := tmp_path / "text").write_bytes(text.encode(encoding))
    assert read_text(path, 1000) == text


def test_western_text_comes_back_from_windows_1252(tmp_path):
    (path := tmp_path / "text").write_bytes("café: 2 × 3 = 6".encode("cp1252"))
    assert read_text(path, 1000) == "café: 2 × 3 = 6"


@pytest.mark.parametrize("text", ["½·3 = 1.5", "−log₂ ½ = 1", "θ = (¼, ¼, ½)", "x≥0", "a·b", ""])
def test_dense_mathematics_in_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    (path := tmp_path / "text").write_bytes(text.encode())
    assert read_text(path, 1000) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"x" * 1001, "larger than the limit of 1,000"), (bytes(range(256)), "not text"), (b"a\0b\0", "not text")],
)
def test_a_file_that_is_too_big_or_binary_is_refused(tmp_path, content, cause):
    (path := tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(path, 1000)


@pytest.mark.parametrize("name", ["absent", "."])
def test_what_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        read_text(tmp_path / name, 1000)
