import json

import pytest
from PIL import Image

from inkbeat import ink
from inkbeat.errors import InputError


def test_json_lists_every_note_in_file_order(run, tja):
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


def test_the_summary_gives_figures_and_broken_rules(run, tja):
    text = run("inspect", tja, "--difficulty", "EASY")
    for part in ("120 BPM", "3 notes", "stars", "1 don, 1 kat, 1 roll", "0:01.250  rule: A run"):
        assert part in text
    assert "Oni" not in text
    with pytest.raises(InputError, match="it has 'Easy', 'Oni'"):
        run("inspect", tja, "--difficulty", "hard")


def test_the_picture_shows_the_hardest_chart_and_is_not_replaced_unasked(run, tja, tmp_path):
    run("inspect", tja, "--png", tmp_path / "x.png")
    with Image.open(tmp_path / "x.png") as picture:
        colours = {colour for _, colour in picture.getcolors(100_000)}
    assert ink.to_bytes(ink.KAT) in colours
    assert ink.to_bytes(ink.DON) not in colours
    with pytest.raises(InputError, match="--force"):
        run("inspect", tja, "--png", tmp_path / "x.png")


def test_thousands_of_dons_in_a_row_are_summarised_without_stars(run, tja):
    tja.write_text("#START\n" + "1111111111,\n" * 501 + "#END")
    assert "5,010 notes (5.0 a second), too uniform to rate" in run("inspect", tja)
