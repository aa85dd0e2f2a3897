import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rosu_pp_py import Beatmap, GameMode

from benchmarks.quality.chart_fidelity import worst_move_ms
from inkbeat.chart.formats import safe_file_name, stored
from inkbeat.chart.formats.credits import one_line
from inkbeat.chart.formats.osu.read import read_osu
from inkbeat.chart.formats.osu.write import osu_text
from inkbeat.chart.formats.tja.read import read_tja
from inkbeat.chart.formats.tja.write import tja_files, tja_text
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet, Scroll
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.errors import InputError

TEXTS = st.lists(st.sampled_from('a夏é🥁 ./\\:*?"<>|\n\0\u2028')).map("".join)
PLAIN = Chart("Oni", Level.ONI, Timing.steady(120), (Note(0, Kind.DON),))


def as_osu(song):
    return read_osu(osu_text(song, song.charts[0]), "x.osu")


def as_tja(song):
    return read_tja(tja_text(song, tja_files(song.charts)[0]).removeprefix("\ufeff"), "x.tja")


either_format = pytest.mark.parametrize("through", [as_osu, as_tja])


@st.composite
def charts(draw):
    times = st.floats(-3000, 20_000) | st.integers(-8, 160).map(lambda tick: tick * 125.0)
    bpms = st.floats(30, 600) | st.sampled_from([120, 0.5, 50_000])
    metres = st.sampled_from([4, 4, 3, 3.5, 1 / 3, 0.001, 1e6])
    starts_ms = sorted(draw(st.sets(times, min_size=1, max_size=4)))
    timing = Timing(tuple(Tempo(time_ms, draw(bpms), draw(metres)) for time_ms in starts_ms))
    notes = []
    for time_ms in sorted(draw(st.lists(times, max_size=25))):
        kind = draw(st.sampled_from(Kind))
        end_ms = None if kind.is_hit else time_ms + draw(st.floats(0, 3000) | st.just(125))
        hits = draw(st.integers(1, 99)) if kind is Kind.SWELL else None
        notes.append(Note(time_ms, kind, end_ms, hits))
    speeds = st.sampled_from([0, -1, 0.5, 1, 1.25, 40])
    scrolls = tuple(
        Scroll(time_ms, draw(speeds)) for time_ms in sorted(draw(st.sets(times, max_size=3)))
    )
    kiai_ms = draw(times)
    kiai = (Span(kiai_ms, kiai_ms + draw(st.floats(10, 5000))),)
    return Chart("Name", draw(st.sampled_from(Level)), timing, tuple(notes), scrolls, kiai)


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


@given(TEXTS | st.sampled_from(["..", "CON", "a/b:c", "夏" * 300, "../x", " . "]))
def test_any_title_makes_one_visible_file_name(title):
    name = safe_file_name(title, ".osz")
    assert not set(name) & set('/\\:*?"<>|\n\0')
    assert name[0] not in ". "
    assert name != "CON.osz"
    assert len(name.encode()) < 255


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


@given(charts(), TEXTS)
def test_the_stored_form_is_exact(chart, text):
    song = ChartSet(text, text, (replace(chart, charter=text, tja_level=9.5),), "a.ogg", 0.1)
    assert stored.set_from_json(stored.set_to_json(song)) == song
    assert stored.chart_from_json(stored.chart_to_json(chart)) == chart


def test_a_damaged_or_newer_stored_chart_is_refused():
    text = stored.chart_to_json(PLAIN)
    for damaged in (text[:-9], "[]", text.replace("don", "gong")):
        with pytest.raises(InputError, match="damaged"):
            stored.chart_from_json(damaged)
    with pytest.raises(InputError, match="newer"):
        stored.chart_from_data({**json.loads(text), "version": stored.VERSION + 1})
