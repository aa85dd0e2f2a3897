from inkbeat.chart.editing import edits, proposals
from inkbeat.chart.editing.authorship import written_spans
from inkbeat.chart.editing.document import NoteProposal
from inkbeat.chart.notes import Kind, Note, Span


def test_rests_between_own_notes_count_and_unwritten_song_does_not(state_with):
    state = state_with()
    for time_ms in (1125, 5000, 20_000):
        state.place(Kind.DON, time_ms)
    assert written_spans(state.document) == (Span(1000, 5500), Span(20_000, 20_500))


def test_deleted_and_undone_notes_leave_the_data(state_with):
    state = state_with()
    for time_ms in (0, 1000, 3000):
        state.place(Kind.DON, time_ms)
    state.document.undo()
    assert written_spans(state.document) == (Span(0, 1500),)
    state.select_all()
    state.delete()
    assert written_spans(state.document) == ()


def test_of_an_opened_chart_only_the_corrected_bars_count(state_with):
    state = state_with(*range(0, 12_000, 500))
    assert written_spans(state.document) == ()
    state.place(Kind.KAT, 500)
    state.place(Kind.KAT, 4250)
    edits.remove_near(state.document, 8500)
    assert written_spans(state.document) == (Span(0, 2000), Span(4000, 6000), Span(8000, 10_000))


def test_clearing_bars_does_not_make_them_rests(state_with):
    state = state_with(*range(0, 12_000, 500))
    edits.remove(state.document, Span(2000, 8000))
    assert written_spans(state.document) == ()


def test_the_partners_bars_count_only_when_corrected_and_accepted(state_with):
    document = state_with().document
    notes = [Note(time_ms, Kind.KAT) for time_ms in range(0, 4000, 500)]
    proposals.propose(document, NoteProposal(Span(0, 4000)), notes)
    edits.remove_near(document, 2500)
    assert written_spans(document) == ()
    proposals.accept(document)
    assert written_spans(document) == (Span(2000, 4000),)
