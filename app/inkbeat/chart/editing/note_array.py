"""Notes and their authors as a structured array in time order, for quick edits at any size."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from inkbeat.chart.notes import Kind, Note, Span

SAME_MS = 2.0
"""Times this close are one tick: an `.osu` file rounds its notes to whole milliseconds."""

KINDS = (Kind.DON, Kind.KAT, Kind.BIG_DON, Kind.BIG_KAT, Kind.ROLL, Kind.BIG_ROLL, Kind.SWELL)
"""A row's `kind` is an index into this. Drafts store it, so the order is fixed."""
HIT_KINDS = 4
KAT_BIT, BIG_BIT = 1, 2

NOTE_DTYPE = np.dtype(
    [
        ("time_ms", "<f8"),
        ("last_ms", "<f8"),
        ("hits", "<i4"),
        ("kind", "u1"),
        ("author", "u1"),
        ("reviewed", "?"),
    ]
)
"""`hits` is -1 where a note has none. A `reviewed` note survived a deletion in its bar."""

NoteArray = NDArray[np.void]
Mask = NDArray[np.bool_]


class NoteAuthor(IntEnum):
    """Who wrote a note. Drafts store the numbers."""

    GIVEN = 0
    """It came with the chart that was opened."""
    VISITOR = 1
    PROPOSED = 2
    """The partner's, and not accepted yet."""
    ACCEPTED = 3


def to_array(notes: Iterable[Note], author: NoteAuthor) -> NoteArray:
    codes = {kind: code for code, kind in enumerate(KINDS)}
    unreviewed = (author.value, False)
    rows = [
        (ms, ms if end_ms is None else end_ms, -1 if hits is None else hits, codes[kind])
        for ms, kind, end_ms, hits in notes
    ]
    return time_sorted(np.array([row + unreviewed for row in rows], NOTE_DTYPE))


def to_notes(rows: NoteArray) -> list[Note]:
    kinds, hits = rows["kind"], rows["hits"]
    ends_ms, counts = np.full((2, len(rows)), None)
    is_hold, has_hits = kinds >= HIT_KINDS, hits >= 0
    ends_ms[is_hold], counts[has_hits] = rows["last_ms"][is_hold], hits[has_hits]
    names = [KINDS[kind] for kind in kinds.tolist()]
    return list(map(Note, rows["time_ms"].tolist(), names, ends_ms.tolist(), counts.tolist()))


def extent(rows: NoteArray) -> list[Span]:
    """Return the one span from the first note to the last end, or none if there are no rows."""
    return [Span(float(rows["time_ms"][0]), float(rows["last_ms"].max()))] if len(rows) else []


def concatenated(*parts: NoteArray) -> NoteArray:
    # Copying whole rows as plain bytes is many times quicker than copying field by field.
    return np.concatenate([part.view(f"V{NOTE_DTYPE.itemsize}") for part in parts]).view(NOTE_DTYPE)


def time_sorted(*parts: NoteArray) -> NoteArray:
    rows = concatenated(*parts)
    return rows.take(np.argsort(rows["time_ms"], kind="stable"))


def masked(rows: NoteArray, mask: Mask) -> NoteArray:
    """Return a copy of the rows that `mask` marks."""
    return rows.take(np.flatnonzero(mask))


def starting_in(rows: NoteArray, span: Span) -> Mask:
    times_ms = rows["time_ms"] + SAME_MS
    return (times_ms >= span.start_ms) & (times_ms < span.end_ms)


def colliding(rows: NoteArray, others: NoteArray) -> Mask:
    """Mark the rows that share any moment with one of `others`."""
    if not len(others):
        return np.zeros(len(rows), bool)
    before = np.searchsorted(others["time_ms"], rows["last_ms"] + SAME_MS) - 1
    reach_ms = np.maximum.accumulate(others["last_ms"])
    return (before >= 0) & (reach_ms[before] > rows["time_ms"] - SAME_MS)


def changed_part(old: NoteArray, new: NoteArray) -> tuple[int, int]:
    """Return how many rows the two have in common at their start, and then at their end."""
    shortest = min(len(old), len(new))
    start = _common(old[:shortest], new[:shortest], from_end=False)
    rest = shortest - start
    return start, _common(old[len(old) - rest :], new[len(new) - rest :], from_end=True)


def _common(one: NoteArray, other: NoteArray, *, from_end: bool) -> int:
    differs = one.view(np.uint8) != other.view(np.uint8)
    if not differs.any():
        return len(one)
    return int((differs[::-1] if from_end else differs).argmax()) // NOTE_DTYPE.itemsize
