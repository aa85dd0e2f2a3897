import pytest

from inkbeat.errors import InputError
from inkbeat.files import decode_text, replacing, write_durably


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("é", "utf-8"),
        ("é", "utf-8-sig"),
        ("é", "utf-16"),
        ("Musée Motörhead, It’s 50°", "cp1252"),
        ("太鼓の達人", "cp932"),
        ("", "utf-8"),
    ],
)
def test_short_files_decode(text, encoding, caplog):
    assert decode_text(text.encode(encoding), "x") == text
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "encoding"), [("Für Elise", "cp1252"), ("①紅～", "cp932"), ("天体観測", "cp932")]
)
def test_charts_prefer_shift_jis(text, encoding):
    assert decode_text(text.encode(encoding), "x", japanese_first=True) == text


def test_a_binary_file_is_not_text():
    with pytest.raises(InputError, match="x: this is not a text file"):
        decode_text(b"\x89PNG\0\0\1", "x")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "new" / "file"
    write_durably(path, b"old")
    with pytest.raises(OSError, match="full"), replacing(path) as aside:
        aside.write_bytes(b"half")
        raise OSError("full")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


def test_a_failed_write_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as refusal, replacing(tmp_path / "file") as aside:
        aside.read_bytes()
    assert refusal.value.filename == str(tmp_path / "file")
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="this is a file, not a folder"):
        write_durably(tmp_path / "file" / "inner", b"")
