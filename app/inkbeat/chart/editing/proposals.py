"""The partner's turn: it proposes notes in a region, and the visitor accepts or rejects them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

from inkbeat.chart.editing.document import ChartDocument, NoteProposal
from inkbeat.chart.editing.note_array import (
    Mask,
    NoteArray,
    NoteAuthor,
    chained,
    colliding,
    in_order,
    starting_in,
    to_array,
    where,
)
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span

DENSITIES = (0.5, 0.7, 1.0, 1.4, 2.0)


def chart_to_fill(
    document: ChartDocument, span: Span, near: Span, *, afresh: bool = False
) -> Chart:
    """Return the notes that touch `near`, which the partner must write around.

    With `afresh` it also takes back those of its notes in the span that were accepted.
    """
    part = document.near(near)
    staying = ~_withdrawn(document.rows[part], span, afresh)
    return replace(document.frame, notes=tuple(compress(document.notes[part], staying.tolist())))


def propose(
    document: ChartDocument, turn: NoteProposal, notes: Iterable[Note], *, afresh: bool = False
) -> int:
    """Add those of the partner's notes that lie in the region and in no other note's way."""
    kept = where(document.rows, ~_withdrawn(document.rows, turn.span, afresh))
    new = to_array(notes, NoteAuthor.PROPOSED)
    is_inside = starting_in(new, turn.span) & (new["last_ms"] < turn.span.end_ms)
    new = where(new, is_inside & ~colliding(new, kept))
    document.change_turn(turn, in_order(kept, new))
    document.tally.passes += 1
    document.tally.proposed += len(new)
    return len(new)


def accept(document: ChartDocument) -> bool:
    rows = chained(document.rows)
    rows["author"][rows["author"] == NoteAuthor.PROPOSED] = NoteAuthor.ACCEPTED
    return document.change_turn(None, rows)


def reject(document: ChartDocument) -> bool:
    rows = document.rows
    return document.change_turn(None, where(rows, rows["author"] != NoteAuthor.PROPOSED))


def _withdrawn(rows: NoteArray, span: Span, afresh: bool) -> Mask:
    authors = rows["author"]
    is_stale = (authors == NoteAuthor.ACCEPTED) & starting_in(rows, span) & afresh
    return (authors == NoteAuthor.PROPOSED) | is_stale
