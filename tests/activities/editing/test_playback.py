import pytest

from inkbeat.activities.editing.playback import EditorPlayback
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing


@pytest.fixture
def chart(workspace, song):
    """Ticks are 125 ms apart, and the cursor is on the first."""
    opened = workspace.open(song, Chart("Test", Level.ONI, Timing.steady(120)))
    opened.state.seek(0)
    return opened


@pytest.fixture
def playback(chart, mixer):
    return EditorPlayback(chart, mixer)


def test_while_playing_a_note_goes_to_the_tick_that_was_heard(playback, chart):
    playback.play()
    playback.enter(Strike(1010, True, False, "keys"), 0)
    assert (chart.document.notes, chart.state.cursor_ms) == ([Note(1000, Kind.KAT)], 0)


def test_the_cursor_follows_the_song_and_the_song_follows_a_moved_cursor(playback, chart, mixer):
    playback.play()
    playback.follow_song(40, 0)
    assert chart.state.cursor_ms == 40
    chart.state.seek(5000)
    playback.follow_song(60, 0)
    assert (chart.state.cursor_ms, mixer.time_ms()) == (5000, pytest.approx(5000, abs=200))


@pytest.mark.parametrize(
    ("right", "later_s", "kinds"),
    [(True, 0.03, [Kind.BIG_DON]), (True, 0.05, [Kind.DON] * 2), (False, 0.03, [Kind.DON] * 2)],
)
def test_while_paused_notes_step_on_and_both_hands_at_once_make_a_big_one(
    playback, chart, right, later_s, kinds
):
    playback.enter(Strike(9000, False, False, "keys"), 0)
    playback.enter(Strike(9000, False, right, "keys"), later_s)
    assert chart.document.notes == [Note(125 * tick, kind) for tick, kind in enumerate(kinds)]
    assert chart.state.cursor_ms == 125 * len(kinds)
