import json
import zipfile

import numpy as np
import pytest
import soundfile
import typer
from PIL import Image
from typer.testing import CliRunner

from inkbeat import ink
from inkbeat.commands import convert, inspect
from inkbeat.errors import InputError

TJA = """TITLE:Tune
WAVE:tune.flac
OFFSET:-1
COURSE:Easy
#START
12000000,
5008,
#END
COURSE:Oni
#START
2222,
#END
"""


def run(*arguments):
    app = typer.Typer()
    inspect.register(app)
    convert.register(app)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def tja(tmp_path):
    path = tmp_path / "tune.tja"
    path.write_text(TJA)
    return path


def test_json_lists_every_note_in_file_order(tja):
    easy, oni = json.loads(run("inspect", tja, "--json"))
    assert oni["name"] == "Oni"
    assert easy == {
        "name": "Easy",
        "notes": [
            {"ms": 1000, "kind": "don", "end_ms": None},
            {"ms": 1250, "kind": "kat", "end_ms": None},
            {"ms": 3000, "kind": "roll", "end_ms": 4500},
        ],
    }


def test_the_summary_gives_figures_and_broken_rules(tja):
    text = run("inspect", tja, "--difficulty", "EASY")
    for part in ("120 BPM", "3 notes", "stars", "1 don, 1 kat, 1 roll", "0:01.250  rule: A run"):
        assert part in text
    assert "Oni" not in text
    with pytest.raises(InputError, match="it has 'Easy', 'Oni'"):
        run("inspect", tja, "--difficulty", "hard")


def test_the_picture_shows_the_hardest_chart_and_is_not_replaced_unasked(tja, tmp_path):
    run("inspect", tja, "--png", tmp_path / "x.png")
    with Image.open(tmp_path / "x.png") as picture:
        colours = {colour for _, colour in picture.getcolors(100_000)}
    assert ink.to_bytes(ink.KAT) in colours
    assert ink.to_bytes(ink.DON) not in colours
    with pytest.raises(InputError, match="--force"):
        run("inspect", tja, "--png", tmp_path / "x.png")


def test_text_formats_need_no_audio_but_an_osz_does(tja, tmp_path):
    run("convert", tja, tmp_path / "x.tja")
    assert run("inspect", tmp_path / "x.tja", "--json") == run("inspect", tja, "--json")
    with pytest.raises(InputError, match=r"tune\.flac.*--audio"):
        run("convert", tja, tmp_path / "x.osz")
    assert not (tmp_path / "x.osz").exists()


def test_audio_that_the_games_do_not_play_becomes_ogg(tja, tmp_path):
    soundfile.write(tmp_path / "tune.flac", 0.3 * np.sin(np.arange(44_100 * 3) / 20), 44_100)
    run("convert", tja, tmp_path / "x.osz")
    with zipfile.ZipFile(tmp_path / "x.osz") as archive:
        assert archive.read("audio.ogg").startswith(b"OggS")
    assert run("inspect", tmp_path / "x.osz", "--json") == run("inspect", tja, "--json")


def write_tone(path, **options):
    soundfile.write(path, 0.3 * np.sin(np.arange(44_100 * 3) / 20), 44_100, **options)
    return path


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".wav"])
def test_audio_is_judged_by_its_content_and_not_its_name(tja, tmp_path, suffix):
    true = write_tone(tmp_path / f"true{suffix}")
    run("convert", tja, tmp_path / "true.osz", "--audio", true)
    assert zipfile.ZipFile(tmp_path / "true.osz").read(f"audio{suffix}") == true.read_bytes()
    renamed = write_tone(tmp_path / f"renamed{suffix}", format="FLAC")
    run("convert", tja, tmp_path / "renamed.osz", "--audio", renamed)
    assert zipfile.ZipFile(tmp_path / "renamed.osz").read("audio.ogg").startswith(b"OggS")


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".wav", ".flac"])
@pytest.mark.parametrize("share", [0.001, 0.7])
def test_truncated_audio_stops_an_osz_but_not_a_text_chart(tja, tmp_path, suffix, share):
    tja.write_text(TJA.replace(".flac", suffix))
    data = write_tone(audio := tja.with_suffix(suffix)).read_bytes()
    audio.write_bytes(data[: int(share * len(data))])
    with pytest.raises(InputError, match="truncated"):
        run("convert", tja, tmp_path / "out" / "x.osz")
    run("convert", tja, tmp_path / "out" / "x.tja")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["x.tja"]


def test_thousands_of_dons_in_a_row_are_summarised_without_stars(tja):
    tja.write_text("#START\n" + "1111111111,\n" * 501 + "#END")
    assert "5,010 notes (5.0 a second), too uniform to rate" in run("inspect", tja)
