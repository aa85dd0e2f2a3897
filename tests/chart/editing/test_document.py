from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.editing import edits, proposals, retiming
from inkbeat.chart.editing.authorship import written_spans
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.editing.draft import DraftSummary, draft_bytes, read_draft
from inkbeat.chart.editing.note_array import to_notes
from inkbeat.chart.notes import Kind, Note, Span

ACTIONS = (
    *(lambda desk, kind=kind: desk.place(kind, desk.cursor_ms) for kind in Kind),
    lambda desk: desk.select(desk.cursor_ms, desk.cursor_ms + 1500),
    lambda desk: desk.cut(),
    lambda desk: desk.paste(),
    lambda desk: desk.nudge(1),
    lambda desk: desk.toggle_kiai(),
    lambda desk: edits.flip_colours(desk.document, desk.chosen),
    lambda desk: retiming.shift(desk.document, 7),
    lambda desk: retiming.set_bpm(desk.document, desk.cursor_ms, 90),
    lambda desk: retiming.toggle_tempo_change(desk.document, desk.cursor_ms),
    lambda desk: proposals.propose(
        desk.document, NoteProposal(Span(0, 4000)), [Note(750, Kind.KAT)]
    ),
    lambda desk: proposals.accept(desk.document),
    lambda desk: proposals.reject(desk.document),
)


def state(document):
    return document.chart(), document.rows.tobytes(), document.turn, written_spans(document)


@given(st.lists(st.tuples(st.integers(0, 24), st.sampled_from(ACTIONS)), min_size=8, max_size=30))
def test_every_step_can_be_undone_redone_and_stored(desk_with, steps):
    desk = desk_with(0, 500, 2000, 2250, 4000)
    document = desk.document
    states = [state(document)]
    for tick, action in steps:
        desk.seek(desk.snapped(250 * tick))
        action(desk)
        if document.revision == len(states):
            states.append(state(document))
        assert document.notes == to_notes(document.rows)
        assert document.notes == sorted(document.notes, key=lambda note: note.time_ms)
    assert state(read_draft(draft_bytes(document, DraftSummary("song", "Title")))[0]) == states[-1]
    for earlier in states[-2::-1]:
        document.undo()
        assert state(document) == earlier
    assert not document.can_undo
    for later in states[1:]:
        document.redo()
        assert state(document) == later


def test_an_edit_after_an_undo_ends_the_redo(desk_with):
    desk = desk_with()
    desk.place(Kind.DON, 0)
    desk.document.undo()
    desk.place(Kind.KAT, 500)
    assert not desk.document.can_redo
    assert desk.document.tally.placed == 2
