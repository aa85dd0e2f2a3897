import os

import pytest

from inkbeat.audio.tags import read_tags
from tests.audio.samples import CODECS, write


@pytest.mark.parametrize("suffix", CODECS)
def test_tags_are_read_as_one_line(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", tags={"title": "太鼓\nの歌", "artist": "Drums"})
    assert read_tags(path) == ("太鼓 の歌", "Drums", "")


def test_the_file_name_stands_in_for_a_title(tmp_path):
    assert read_tags(write(tmp_path / "night_train.wav")) == ("night train", "", "")


@pytest.mark.parametrize(("title", "encoding"), [("夏祭り", "cp932"), ("Café", "cp1252")])
def test_tags_and_names_in_a_windows_code_page_are_read(tmp_path, title, encoding):
    raw = title.encode(encoding)
    path = write(tmp_path / "a.flac", tags={"title": "x" * len(raw)})
    path.write_bytes(path.read_bytes().replace(b"=" + b"x" * len(raw), b"=" + raw, 1))
    assert read_tags(path)[0] == title
    untagged = write(tmp_path / "b.flac").rename(tmp_path / os.fsdecode(raw + b".flac"))
    assert read_tags(untagged)[0] == title
    assert "not stored as Unicode" in read_tags(path).doubt
    assert "not stored as Unicode" in read_tags(untagged).doubt


def with_id3(path, frame_id, body):
    write(path, options={"id3v2_version": "0"})
    frame = frame_id + len(body).to_bytes(4, "big") + b"\0\0" + body
    size = bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0))
    path.write_bytes(b"ID3\3\0\0" + size + frame + path.read_bytes())
    return path


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Señorita’s Café", "cp1252"), ("Señorita", "cp1252"), ("Café 夜", "utf-8")],
)
def test_an_id3_tag_that_claims_latin_1_is_read_as_windows_reads_it(tmp_path, title, encoding):
    path = with_id3(tmp_path / "a.mp3", b"TIT2", b"\0" + title.encode(encoding))
    assert read_tags(path) == (title, "", "")


@pytest.mark.parametrize(
    ("title", "encoding", "hint"),
    [
        ("夜の列車", "cp932", "夜の列車"),
        ("春天的鼓", "gbk", ""),
        ("Да", "cp1251", ""),
        ("鼓", "gbk", ""),
        ("櫻", "euc_kr", ""),
        ("曠", "cp932", ""),
    ],
)
def test_an_id3_tag_in_another_code_page_is_doubted(tmp_path, title, encoding, hint):
    doubt = read_tags(with_id3(tmp_path / "a.mp3", b"TIT2", b"\0" + title.encode(encoding))).doubt
    assert "not stored as Unicode" in doubt and hint in doubt
