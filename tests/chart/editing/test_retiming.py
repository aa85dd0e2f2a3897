import pytest

from inkbeat.chart.editing import retiming
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing


def test_notes_and_kiai_stay_on_their_ticks_when_tempo_and_offset_are_corrected(state_with):
    state = state_with(500)
    state.place(Kind.ROLL, 1000, 2000)
    state.toggle_kiai()
    retiming.set_bpm(state.document, 0, 100)
    retiming.shift(state.document, 30)
    chart = state.document.chart()
    assert chart.notes == (Note(630, Kind.DON), Note(1230, Kind.ROLL, 2430))
    assert (chart.kiai, chart.timing) == ((Span(30, 2430),), Timing.steady(100, 30))


def test_a_correction_after_a_tempo_change_leaves_what_is_before_it(state_with):
    document = state_with(500, 4500).document
    retiming.toggle_tempo_change(document, 4000)
    retiming.set_bpm(document, 5000, 240)
    assert [note.time_ms for note in document.notes] == [500, 4250]
    retiming.toggle_tempo_change(document, 4000)
    assert not retiming.toggle_tempo_change(document, 0)
    assert document.header.timing == Timing.steady(120)


def test_doubling_the_bpm_and_moving_the_bar_line_leave_the_notes(state_with):
    document = state_with(500).document
    retiming.start_bar_at(document, 4500)
    retiming.scale_bpm(document, 0, 2)
    assert (document.header.timing.tempos, document.notes[0].time_ms) == ((Tempo(500, 240),), 500)
    assert not retiming.scale_bpm(document, 0, 4)


def test_uneven_taps_give_their_tempo_once_there_are_enough():
    taps_ms = [400 * beat + 12 * (-1) ** beat for beat in range(12)]
    assert retiming.tapped_bpm(taps_ms[:3]) is None
    assert retiming.tapped_bpm(taps_ms) == pytest.approx(150, abs=0.5)
