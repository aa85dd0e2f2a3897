from inkbeat.chart.editing import proposals
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.editing.note_array import NoteAuthor
from inkbeat.chart.notes import Kind, Note, Span

REGION = NoteProposal(Span(2000, 4000))


def kats(*times_ms):
    return [Note(time_ms, Kind.KAT) for time_ms in times_ms]


def test_the_partner_adds_only_inside_the_region_and_clear_of_other_notes(state_with):
    state = state_with(2000)
    state.place(Kind.ROLL, 3000, 3500)
    before = list(state.document.notes)
    proposals.propose(state.document, REGION, kats(1500, 2000, 2500, 3250, 3750, 4000))
    assert state.document.notes == sorted(before + kats(2500, 3750))
    proposals.reject(state.document)
    assert state.document.notes == before
    assert not state.document.chart().ai_assisted


def test_a_reroll_replaces_the_proposal_but_not_a_note_that_the_visitor_changed(state_with):
    state = state_with()
    proposals.propose(state.document, REGION, kats(2000, 2500))
    state.place(Kind.DON, 2500)
    assert proposals.chart_to_fill(state.document, REGION.span, state.song_span).notes == (
        Note(2500, Kind.DON),
    )
    proposals.propose(state.document, REGION, kats(2500, 3000))
    proposals.accept(state.document)
    assert state.document.notes == [Note(2500, Kind.DON), *kats(3000)]
    assert state.document.array["author"].tolist() == [NoteAuthor.VISITOR, NoteAuthor.ACCEPTED]
    assert state.document.chart().ai_assisted


def test_accepted_notes_go_only_when_the_region_is_rerolled_with_them(state_with):
    document = state_with(3500).document
    proposals.propose(document, REGION, kats(2000))
    proposals.accept(document)
    proposals.propose(document, REGION, kats(2500))
    assert [note.time_ms for note in document.notes] == [2000, 2500, 3500]
    proposals.propose(document, REGION, kats(3000), reroll_accepted=True)
    assert [note.time_ms for note in document.notes] == [3000, 3500]
