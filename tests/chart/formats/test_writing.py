from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rosu_pp_py import Beatmap, GameMode

from benchmarks.quality.chart_fidelity import through, tja2fumen_gaps_ms, worst_move_ms
from inkbeat.chart.formats import (
    MissingAudioError,
    read_charts,
    write_charts,
)
from inkbeat.chart.formats.credits import one_line
from inkbeat.chart.formats.osu.read import read_osu
from inkbeat.chart.formats.osu.write import osu_text
from inkbeat.chart.formats.tja.read import read_tja
from inkbeat.chart.formats.tja.write import tja_files, tja_text
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet, Scroll
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.errors import InputError
from tests.chart.formats.samples import (
    PLAIN,
    SONG,
    charts,
    names,
    one_note,
    sound_of,
)


def as_osu(song):
    return read_osu(osu_text(song, song.charts[0]), "x.osu")


def as_tja(song):
    return read_tja(tja_text(song, tja_files(song.charts)[0]).removeprefix("\ufeff"), "x.tja")


either_format = pytest.mark.parametrize("through", [as_osu, as_tja])


@either_format
@given(charts())
def test_every_kind_and_time_is_kept(through, chart):
    (result,) = through(ChartSet("", "", (chart,))).charts
    assert len(result.notes) == len(chart.notes)
    left = list(result.notes)
    for note in chart.notes:
        # Notes within a millisecond of each other may change places.
        alone = replace(chart, notes=(note,))
        moves_ms = [worst_move_ms(alone, replace(chart, notes=(each,))) for each in left]
        assert min(moves_ms) <= 1
        left.pop(next(index for index, move_ms in enumerate(moves_ms) if move_ms <= 1))
    assert [*result.kiai[0]] == pytest.approx([*chart.kiai[0]], abs=1)
    assert (result.name, result.level) == (chart.name, chart.level)


@either_format
def test_bar_lines_scroll_and_settings_are_kept(through):
    timing = Timing((Tempo(123.7, 150), Tempo(3323.7, 150, 3.5), Tempo(7000, 200, 3)))
    notes = (Note(123.7, Kind.DON), Note(12_000, Kind.KAT))
    chart = Chart("Mine", Level.HARD, timing, notes, (Scroll(2000, 1.5),), (), 4.5, 6.5, "Me", True)
    song = through(ChartSet("T", "A", (chart,), "a.ogg", 5000))
    result = song.charts[0]
    bar_lines = list(timing.bar_lines(0, 12_000))
    assert list(result.timing.bar_lines(0, 12_000)) == pytest.approx(bar_lines, abs=1)
    assert result.scrolls == ((pytest.approx(2000, abs=1), 1.5),)
    assert (result.overall_difficulty, result.hp_drain) == (4.5, 6.5)
    assert (result.charter, result.ai_assisted) == ("Me", True)
    assert (song.audio_name, song.preview_ms) == ("a.ogg", 5000)


@either_format
@given(st.lists(st.sampled_from(["\n", "\r", ":", "//", "/", "#END", "[HitObjects]", "夏", " a"])))
def test_titles_stay_text(through, parts):
    title = "x" + "".join(parts)
    song = through(ChartSet(title, title, (replace(PLAIN, name=title, charter=title),)))
    assert {song.title, song.artist, song.charts[0].name, song.charts[0].charter} == {
        one_line(title)
    }
    assert song.charts[0].notes == PLAIN.notes


@given(charts())
def test_osus_own_parser_sees_taiko_and_every_note(chart):
    beatmap = Beatmap(content=osu_text(ChartSet("", "", ()), chart))
    assert beatmap.mode == GameMode.Taiko
    assert beatmap.n_objects == len(chart.notes)


def test_notes_on_the_grid_make_a_plain_tja():
    notes = (Note(500, Kind.DON), Note(1000, Kind.KAT), Note(2500, Kind.ROLL, 3250))
    song = ChartSet("", "", (Chart("Oni", Level.ONI, Timing.steady(120, 500), notes),))
    text = tja_text(song, tja_files(song.charts)[0])
    assert "OFFSET:-0.5\r\n" in text
    assert text.partition("#START")[2].split() == ["1200,", "50080000,", "#END"]


@pytest.mark.parametrize("suffix", [".osz", ".osu", ".TJA"])
def test_every_difficulty_is_written_with_its_audio(tmp_path, audio, suffix):
    written = write_charts(SONG, tmp_path / f"out{suffix}", audio=audio)
    charts = [path for path in written if path.suffix == suffix]
    assert sorted(name for path in charts for name in names(path)) == ["Easy", "Oni"]
    assert {sound_of(path) for path in charts} == {b"sound"}
    assert "Oni" in names(written[0])
    assert read_charts(written[0]).title == SONG.title


def test_a_third_oni_goes_to_a_tja_of_its_own_but_a_repeated_course_stays(tmp_path):
    charts = [one_note(name, Level.ONI) for name in ("Inner Oni", "Oni", "Hell", "Oni")]
    written = write_charts(replace(SONG, charts=tuple(charts)), tmp_path / "x.tja")
    assert [names(path) for path in written] == [["Inner Oni", "Oni", "Oni"], ["Hell"]]


def test_difficulties_of_one_name_do_not_replace_each_other(tmp_path, audio):
    write_charts(replace(SONG, charts=SONG.charts * 2), tmp_path / "x.osz", audio=audio)
    assert names(tmp_path / "x.osz") == ["Easy", "Oni", "Easy", "Oni"]


@pytest.mark.parametrize("existing", ["out.osu", "out [Easy].osu"])
def test_nothing_is_replaced_or_written_without_force(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(InputError, match="--force"):
        write_charts(SONG, tmp_path / "out.osu")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    write_charts(SONG, tmp_path / "out.osu", force=True)
    assert names(tmp_path / existing)


def test_other_audio_is_never_replaced_and_the_same_audio_is_not_copied(tmp_path, audio):
    (tmp_path / "out.ogg").write_bytes(b"mine")
    write_charts(SONG, tmp_path / "out.tja", audio=audio, force=True)
    assert (tmp_path / "out.ogg").read_bytes() == b"mine"
    assert sound_of(tmp_path / "out.tja") == b"sound"
    assert len(write_charts(SONG, audio.with_name("out.tja"), audio=audio)) == 1


def test_an_osz_needs_audio(tmp_path):
    with pytest.raises(MissingAudioError):
        write_charts(SONG, tmp_path / "x.osz")
    assert not list(tmp_path.iterdir())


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
