"""Real charts read, agree with other readers, and survive each format."""

import json
from dataclasses import replace

import pytest
from rosu_pp_py import Beatmap, Difficulty

from benchmarks.quality.chart_fidelity import through, tja2fumen_gaps_ms, worst_move_ms
from inkbeat.chart.formats import OtherModeError, read_charts, write_charts
from inkbeat.chart.rules import star_rating


def test_every_tja_reads_and_every_osu_reads_or_is_of_another_mode(real_data):
    for path in real_data.rglob("*.tja"):
        assert read_charts(path).charts
    for path in real_data.rglob("*.osu"):
        if b"Mode: 1" in path.read_bytes():
            assert read_charts(path).charts[0].notes
        else:
            with pytest.raises(OtherModeError):
                read_charts(path)


def test_notes_match_osus_own_conversion_20_ms_later(real_data):
    case = real_data / "formats/osu/taiko/sample-to-type-conversions"
    expected = json.loads(case.with_name(f"{case.name}-expected-conversion.json").read_bytes())
    objects = [each for mapping in expected["Mappings"] for each in mapping["Objects"]]
    notes = read_charts(case.with_suffix(".osu")).charts[0].notes
    assert [(note.time_ms, note.kind.is_kat, note.kind.is_big) for note in notes] == [
        (each["StartTime"] + 20, each["IsRim"], each["IsStrong"]) for each in objects
    ]


def test_a_sample_of_charts_survives_both_formats(real_data, tmp_path):
    paths = [*sorted(real_data.glob("charts/*.tja"))[::20], *real_data.rglob("*MMzz*.osu")]
    for chart in (read_charts(path).charts[0] for path in paths):
        osu = through(chart, tmp_path / "x.osu")
        for result in (osu, through(chart, tmp_path / "x.tja"), through(osu, tmp_path / "x.tja")):
            assert worst_move_ms(chart, result) <= 1


def test_tja2fumen_agrees_on_what_we_read_and_on_what_we_write(real_data, tmp_path):
    songs = [read_charts(path) for path in real_data.rglob("*MMzz*.osu")]
    charts = [replace(song.charts[0], name=song.charts[0].level.name.title()) for song in songs]
    written = tmp_path / "renatus.tja"
    write_charts(replace(songs[0], charts=tuple(charts)), written)
    paths = [*sorted(real_data.glob("songs/*/*.tja"))[:3], written]
    gaps_ms = [gap for path in paths for gap in tja2fumen_gaps_ms(path, tmp_path)]
    assert len(gaps_ms) > 10
    assert max(gaps_ms) < 1


def test_stars_are_those_of_the_original_file(real_data):
    for path in real_data.rglob("*MMzz*.osu"):
        stars = Difficulty().calculate(Beatmap(path=str(path))).stars
        assert star_rating(read_charts(path).charts[0]) == pytest.approx(stars, abs=0.01)
