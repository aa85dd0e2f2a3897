import zipfile

import numpy as np
import pytest
import soundfile

from inkbeat.chart.formats import read_charts
from inkbeat.errors import InputError


def test_text_formats_need_no_audio_but_an_osz_does(run, tja, tmp_path):
    run("convert", tja, tmp_path / "x.tja")
    assert run("inspect", tmp_path / "x.tja", "--json") == run("inspect", tja, "--json")
    with pytest.raises(InputError, match=r"tune\.flac.*--audio"):
        run("convert", tja, tmp_path / "x.osz")
    assert not (tmp_path / "x.osz").exists()


def test_audio_that_the_games_do_not_play_becomes_ogg(run, tja, tmp_path):
    soundfile.write(tmp_path / "tune.flac", 0.3 * np.sin(np.arange(44_100 * 3) / 20), 44_100)
    run("convert", tja, tmp_path / "x.osz")
    with zipfile.ZipFile(tmp_path / "x.osz") as archive:
        assert archive.read("audio.ogg").startswith(b"OggS")
    assert run("inspect", tmp_path / "x.osz", "--json") == run("inspect", tja, "--json")


def write_tone(path, **options):
    soundfile.write(path, 0.3 * np.sin(np.arange(44_100 * 3) / 20), 44_100, **options)
    return path


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".wav"])
def test_audio_is_judged_by_its_content_and_not_its_name(run, tja, tmp_path, suffix):
    true = write_tone(tmp_path / f"true{suffix}")
    run("convert", tja, tmp_path / "true.osz", "--audio", true)
    assert zipfile.ZipFile(tmp_path / "true.osz").read(f"audio{suffix}") == true.read_bytes()
    renamed = write_tone(tmp_path / f"renamed{suffix}", format="FLAC")
    run("convert", tja, tmp_path / "renamed.osz", "--audio", renamed)
    assert zipfile.ZipFile(tmp_path / "renamed.osz").read("audio.ogg").startswith(b"OggS")


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".wav", ".flac"])
@pytest.mark.parametrize("share", [0.001, 0.7])
def test_truncated_audio_stops_an_osz_but_not_a_text_chart(run, tja, tmp_path, suffix, share):
    tja.write_text(tja.read_text().replace(".flac", suffix))
    data = write_tone(audio := tja.with_suffix(suffix)).read_bytes()
    audio.write_bytes(data[: int(share * len(data))])
    with pytest.raises(InputError, match="truncated"):
        run("convert", tja, tmp_path / "out" / "x.osz")
    run("convert", tja, tmp_path / "out" / "x.tja")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["x.tja"]


def test_converting_in_place_keeps_each_old_file(run, tja):
    old = tja.read_bytes()
    for _ in range(2):
        run("convert", tja, tja, "--force")
    assert tja.with_suffix(".tja.bak").read_bytes() == old
    assert tja.with_suffix(".tja (2).bak").exists()


@pytest.mark.parametrize(
    ("old", "new", "unread"),
    [
        ("", "", ()),
        ("[Events]", '[Events]\n0,0,"bg.jpg",0,0', ("background, breaks or storyboard",)),
        (",1,0,100,", ",2,1,60,", ("hit sounds",)),
        ("0:0:0:0:", "0:0:0:0:clap.wav", ("hit sounds",)),
    ],
)
def test_an_osu_file_names_what_a_copy_would_lack(run, tja, tmp_path, old, new, unread):
    run("convert", tja, osu := tmp_path / "x.osu")
    osu.write_text(osu.read_text().replace(old, new))
    assert read_charts(osu).unread == unread
