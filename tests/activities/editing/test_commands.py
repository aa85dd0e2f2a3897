import pytest

from inkbeat.activities.editing.commands import editing_commands
from inkbeat.chart.notes import Kind


@pytest.fixture
def run(editor):
    commands = editing_commands(editor)

    def run_each(names):
        for name in names.split():
            assert commands[name].enabled(), name
            commands[name].action()

    return run_each


def test_a_blank_chart_disables_what_has_nothing_to_act_on(editor):
    disabled = {name for name, each in editing_commands(editor).items() if not each.enabled()}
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
