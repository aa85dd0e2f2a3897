from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.editing import edits, proposals, retiming
from inkbeat.chart.editing.authorship import written_spans
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.editing.draft import DraftSummary, draft_bytes, read_draft
from inkbeat.chart.editing.note_array import to_notes
from inkbeat.chart.notes import Kind, Note, Span

ACTIONS = (
    *(lambda state, kind=kind: state.place(kind, state.cursor_ms) for kind in Kind),
    lambda state: state.select(state.cursor_ms, state.cursor_ms + 1500),
    lambda state: state.cut(),
    lambda state: state.paste(),
    lambda state: state.nudge(1),
    lambda state: state.toggle_kiai(),
    lambda state: edits.flip_colours(state.document, state.chosen),
    lambda state: retiming.shift(state.document, 7),
    lambda state: retiming.set_bpm(state.document, state.cursor_ms, 90),
    lambda state: retiming.toggle_tempo_change(state.document, state.cursor_ms),
    lambda state: proposals.propose(
        state.document, NoteProposal(Span(0, 4000)), [Note(750, Kind.KAT)]
    ),
    lambda state: proposals.accept(state.document),
    lambda state: proposals.reject(state.document),
)


def snapshot(document):
    return document.chart(), document.array.tobytes(), document.proposal, written_spans(document)


@given(st.lists(st.tuples(st.integers(0, 24), st.sampled_from(ACTIONS)), min_size=8, max_size=30))
def test_every_step_can_be_undone_redone_and_stored(state_with, steps):
    state = state_with(0, 500, 2000, 2250, 4000)
    document = state.document
    states = [snapshot(document)]
    for tick, action in steps:
        state.seek(state.snapped(250 * tick))
        action(state)
        if document.revision == len(states):
            states.append(snapshot(document))
        assert document.notes == to_notes(document.array)
        assert document.notes == sorted(document.notes, key=lambda note: note.time_ms)
    assert (
        snapshot(read_draft(draft_bytes(document, DraftSummary("song", "Title")))[0]) == states[-1]
    )
    for earlier in states[-2::-1]:
        document.undo()
        assert snapshot(document) == earlier
    assert not document.can_undo
    for later in states[1:]:
        document.redo()
        assert snapshot(document) == later


def test_an_edit_after_an_undo_ends_the_redo(state_with):
    state = state_with()
    state.place(Kind.DON, 0)
    state.document.undo()
    state.place(Kind.KAT, 500)
    assert not state.document.can_redo
    assert state.document.edit_counts.placed == 2
