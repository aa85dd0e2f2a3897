import pytest

from inkbeat.activities.editing import workspace as workspace_module
from inkbeat.chart.editing.note_array import NoteAuthor
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Span


@pytest.fixture
def count_works(store):
    return lambda: store.flush() and len(list(store.works.each()))


def write(chart, notes):
    for second in range(notes):
        chart.state.place(Kind.DON, 1000 * second)
    chart.save()


def test_the_same_song_and_level_carries_on(workspace, chart, song):
    assert workspace.open_or_continue(song, Level.HARD, None) is chart
    assert workspace.open_or_continue(song, Level.EASY, None) is not chart


def test_after_a_kill_the_open_chart_is_resumed_at_its_cursor(new_workspace, chart):
    chart.state.seek(1234)
    write(chart, 2)
    resumed = new_workspace().resume()
    assert (resumed.document.notes, resumed.state.cursor_ms) == (chart.document.notes, 1234)


def test_an_untouched_chart_leaves_nothing(workspace, song, count_works):
    workspace.open(song, song.chart(Level.HARD))
    workspace.close()
    assert (count_works(), list(workspace.earlier()), workspace.resume()) == (0, [], None)


def test_a_closed_chart_can_be_reopened_and_is_not_stored_twice(
    workspace, chart, song, count_works
):
    write(chart, 2)
    workspace.close()
    assert workspace.has_recent(song)
    (earlier,) = workspace.earlier()
    assert workspace.reopen(earlier.name)
    assert workspace.resume().document.notes == chart.document.notes
    assert not workspace.reopen(earlier.name)
    workspace.close()
    assert count_works() == 1


def test_only_the_latest_drafts_are_kept_but_every_work(workspace, song, count_works, monkeypatch):
    monkeypatch.setattr(workspace_module, "MAX_EARLIER_DRAFTS", 2)
    for notes, level in enumerate((Level.EASY, Level.NORMAL, Level.ONI), 1):
        write(workspace.open_or_continue(song, level, None), notes)
    workspace.close()
    assert [each.summary.notes for each in workspace.earlier()] == [3, 2]
    assert count_works() == 3


def test_the_notes_in_a_drummed_span_are_the_visitors(workspace, song):
    given = song.chart(Level.HARD)
    chart = workspace.open(song, given, [Span(0, given.notes[5].time_ms)])
    assert (chart.document.count(NoteAuthor.VISITOR), chart.is_drummed) == (5, True)
