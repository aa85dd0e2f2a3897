import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.rules import mend, violations
from inkbeat.chart.timing import Tempo, Timing

TIMING = Timing.steady(150)
SIXTEENTH_MS = 100
KINDS = {"d": Kind.DON, "k": Kind.KAT, "D": Kind.BIG_DON, "K": Kind.BIG_KAT}


def notes_of(pattern):
    return [Note(i * SIXTEENTH_MS, KINDS[s]) for i, s in enumerate(pattern) if s in KINDS]


def broken(notes, timing, level):
    chart = Chart("", level, timing, tuple(sorted(notes, key=lambda note: note.time_ms)))
    return [each for each in violations(chart) if each.bold]


@pytest.mark.parametrize(
    ("level", "generated", "fixed", "mended"),
    [
        (Level.EASY, "dk..dk..", "", "d...d..."),
        (Level.EASY, "d.k.k.", "", "k.k.k."),
        (Level.EASY, "d.d.d...d", "", "d...d...d"),
        (Level.EASY, "d.d.d.d.d.......d", "", "d.d.d.d.d........"),
        (Level.EASY, "........d.......d", "k.k", "................d"),
        (Level.EASY, "..d", "k", "..k"),
        (Level.EASY, "..d", "K", "..."),
        (Level.NORMAL, "dkdkdkdk", "", "d.d.d.d."),
        (Level.HARD, "ddddddd", "", "ddddd.d"),
        (Level.HARD, "ddK.K", "", "ddk.K"),
        (Level.HARD, ".....dd", "kkkkk", "......d"),
        (Level.ONI, "ddK.ddD.Dd", "", "ddK.ddd.dd"),
        (Level.ONI, "dd.d", "..D", "dk.."),
    ],
)
def test_makes_the_least_change(level, generated, fixed, mended):
    result = mend(notes_of(generated), TIMING, level, fixed=notes_of(fixed))
    assert list(result) == notes_of(mended)


def test_a_roll_ends_before_the_visitors_note_and_nothing_lands_in_theirs():
    fixed = [Note(1600, Kind.DON), Note(2400, Kind.ROLL, 3200)]
    result = mend([Note(0, Kind.ROLL, 2000), Note(2800, Kind.KAT)], TIMING, Level.EASY, fixed=fixed)
    assert result == (Note(0, Kind.ROLL, 1400),)


@st.composite
def songs(draw):
    bpms = st.sampled_from([70, 90, 128, 180, 239, 250])
    first = Tempo(draw(st.floats(-500, 500)), draw(bpms))
    timing = Timing((first, Tempo(first.time_ms + 4 * first.beat_ms, draw(bpms))))
    ticks = [tick.time_ms for tick in timing.ticks(first.time_ms, 30_000, 24)]
    notes, tick = [], 0
    steps = st.sampled_from([0, 2, 3, 4, 6, 6, 6, 8, 12, 12, 12, 24, 48])
    kinds = st.sampled_from([*KINDS.values()] * 3 + [Kind.DON] * 6 + [Kind.ROLL, Kind.SWELL])
    for step, kind, mine in draw(st.lists(st.tuples(steps, kinds, st.integers(0, 3)), min_size=12)):
        tick += step
        if tick < len(ticks):
            end_ms = None if kind.is_hit else ticks[tick] + 700
            notes.append((Note(ticks[tick], kind, end_ms), mine == 0))
    return timing, notes


@settings(max_examples=120)
@given(songs(), st.sampled_from(Level))
def test_mended_notes_break_no_rule_and_need_no_more_mending(song, level):
    timing, notes = song
    fixed = mend([note for note, mine in notes if mine], timing, level)
    generated = [note for note, mine in notes if not mine]
    mended = mend(generated, timing, level, fixed=fixed)
    assert not broken([*fixed, *mended], timing, level)
    assert {note.time_ms for note in mended} <= {note.time_ms for note in generated}
    assert mend(mended, timing, level, fixed=fixed) == mended
