import pytest

from inkbeat.activities.editing.note_entry import NoteEntry
from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing


@pytest.fixture
def state():
    """Ticks are 125 ms apart."""
    return EditorState(ChartDocument(Chart("Test", Level.ONI, Timing.steady(120))), 60_000)


def test_while_playing_a_note_goes_to_the_tick_that_was_heard(state):
    NoteEntry(state).enter(Strike(1010, True, False, "keys"), 0, is_playing=True)
    assert (state.document.notes, state.cursor_ms) == ([Note(1000, Kind.KAT)], 0)


@pytest.mark.parametrize(
    ("right", "later_s", "kinds"),
    [(True, 0.03, [Kind.BIG_DON]), (True, 0.05, [Kind.DON] * 2), (False, 0.03, [Kind.DON] * 2)],
)
def test_while_paused_notes_step_on_and_both_hands_at_once_make_a_big_one(
    state, right, later_s, kinds
):
    entry = NoteEntry(state)
    entry.enter(Strike(9000, False, False, "keys"), 0, is_playing=False)
    entry.enter(Strike(9000, False, right, "keys"), later_s, is_playing=False)
    assert state.document.notes == [Note(125 * tick, kind) for tick, kind in enumerate(kinds)]
    assert state.cursor_ms == 125 * len(kinds)
