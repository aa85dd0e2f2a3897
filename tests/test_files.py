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
def test_short_files_decode(text, encoding):
    assert decode_text(text.encode(encoding), "x") == text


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
