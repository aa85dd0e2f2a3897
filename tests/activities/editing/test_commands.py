import pytest

from inkbeat.activities.editing.commands import editing_commands
from inkbeat.chart.notes import Kind, Span


@pytest.fixture
def commands(editor):
    """The first five seconds are in view."""
    return editing_commands(editor, lambda: Span(0, 5000))


@pytest.fixture
def run(commands):
    def run_each(names):
        for name in names.split():
            assert commands[name].enabled(), name
            commands[name].action()

    return run_each


def test_a_blank_chart_disables_what_has_nothing_to_act_on(commands):
    disabled = {name for name, each in commands.items() if not each.enabled()}
    assert disabled == {
        *("copy", "cut", "paste", "undo", "redo", "faults"),
        *("longer", "keep", "again", "fewer", "more"),
    }


def test_a_note_is_placed_copied_pasted_and_flipped(editor, run):
    run("kat use_tool extend_on copy paste tick_back flip size")
    assert [note.kind for note in editor.document.notes] == [Kind.KAT, Kind.BIG_DON]


def test_an_undo_cancels_a_pass(editor, run):
    run("use_tool pass write_here undo")
    assert (editor.phase, editor.document.notes) == ("write", [])


@pytest.mark.parametrize(("note_ms", "cursor_ms"), [(4000, 0), (9000, 9000)])
def test_an_undo_scrolls_only_to_a_note_that_is_out_of_view(editor, run, note_ms, cursor_ms):
    editor.state.place(Kind.DON, note_ms)
    editor.state.seek(0)
    run("undo")
    assert editor.state.cursor_ms == cursor_ms


def test_while_playing_the_arrows_go_by_bars_and_a_pass_pauses(editor, run):
    bar = editor.document.tempo_map.bar_at(editor.state.cursor_ms)
    run("play tick_on tick_on tick_on tick_back")
    assert editor.state.cursor_ms == pytest.approx(bar.end_ms)
    run("pass")
    assert not editor.playback.is_playing


def test_the_tempo_and_the_metre_are_stepped(editor, run):
    before = editor.state.tempo
    run("bpm+1 bpm-0.1 offset+10 metre")
    assert editor.state.tempo == pytest.approx((before.time_ms + 10, before.bpm + 0.9, 3))


def test_the_next_violation_wraps_round_to_the_first(editor, run):
    run("divisor divisor use_tool tick_on use_tool end")
    while editor.checker.update(0):
        pass
    run("faults")
    assert editor.state.cursor_ms == editor.checker.found[0].time_ms
