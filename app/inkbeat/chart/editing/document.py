"""The chart in the editor, with every change that led to it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from inkbeat.chart.editing.note_array import (
    SAME_MS,
    NoteArray,
    NoteAuthor,
    chained,
    changed_part,
    extent,
    to_array,
    to_notes,
)
from inkbeat.chart.editing.spans import hull
from inkbeat.chart.editing.tempo_map import TempoMap
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span

ALL_ROWS = slice(0, None)
ALL_TIME = Span(-math.inf, math.inf)


class NoteProposal(NamedTuple):
    """A pass to the partner whose notes wait to be accepted or rejected."""

    span: Span
    density: float = 1.0


@dataclass
class EditCounts:
    """What has been done, whether or not it was undone."""

    placed: int = 0
    proposed: int = 0
    passes: int = 0
    seconds: float = 0.0


class _Side(NamedTuple):
    rows: NoteArray
    frame: Chart
    turn: NoteProposal | None


class _Change(NamedTuple):
    """Only the rows that differ are kept, so the history grows with the edits, not the chart."""

    first: int
    before: _Side
    after: _Side


class ChartDocument:
    def __init__(
        self, chart: Chart, rows: NoteArray | None = None, turn: NoteProposal | None = None
    ) -> None:
        """With `rows`, they stand in for the notes of `chart`."""
        self.rows = to_array(chart.notes, NoteAuthor.GIVEN) if rows is None else rows
        """Never changed in place."""
        self.times_ms = self.rows["time_ms"].copy()
        """That column by itself, because NumPy copies a row's column each time it searches it."""
        self.frame = replace(chart, notes=())
        """The chart without its notes."""
        self.turn = turn
        self.ruler = TempoMap(chart.timing)
        self.tally = EditCounts()
        self.touched_ms: float | None = None
        """The time of the first note that the last step, forward or back, touched."""
        self.notes = to_notes(self.rows)
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        self._changed: list[Span] = []
        self._longest_ms = _longest_ms(self.rows)

    @property
    def revision(self) -> int:
        return len(self._changed)

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def chart(self) -> Chart:
        assisted = (
            self.frame.ai_assisted or self.count(NoteAuthor.PROPOSED, NoteAuthor.ACCEPTED) > 0
        )
        return replace(self.frame, notes=tuple(self.notes), ai_assisted=assisted)

    def count(self, *authors: NoteAuthor) -> int:
        return sum(_count(self.rows, author) for author in authors)

    def near(self, span: Span) -> slice:
        """Return a stretch of the rows that holds every note which touches `span`."""
        reach_ms = (span.start_ms - self._longest_ms - SAME_MS, span.end_ms + SAME_MS)
        return slice(*self.times_ms.searchsorted(reach_ms).tolist())

    def changed_since(self, revision: int) -> list[Span]:
        """Return where each later step changed notes or kiai. A new timing changes `ALL_TIME`."""
        return self._changed[revision:]

    def change(
        self, rows: NoteArray | None = None, frame: Chart | None = None, part: slice = ALL_ROWS
    ) -> bool:
        """Make one step of the history, in which `rows` replace `part`. False if none differs."""
        return self.change_turn(self.turn, rows, frame, part)

    def change_turn(
        self,
        turn: NoteProposal | None,
        rows: NoteArray | None = None,
        frame: Chart | None = None,
        part: slice = ALL_ROWS,
    ) -> bool:
        old, new = (self.rows[:0],) * 2 if rows is None else (self.rows[part], rows)
        start, tail = changed_part(old, new)
        before = _Side(chained(old[start : len(old) - tail]), self.frame, self.turn)
        after = _Side(chained(new[start : len(new) - tail]), frame or self.frame, turn)
        if not len(before.rows) and not len(after.rows) and before[1:] == after[1:]:
            return False
        self._done.append(change := _Change(part.start + start, before, after))
        self._undone.clear()
        self._swap(*change)
        own_before, own = (_count(side.rows, NoteAuthor.VISITOR) for side in (before, after))
        self.tally.placed += max(own - own_before, 0)
        return True

    def undo(self) -> None:
        if self._done:
            self._undone.append(change := self._done.pop())
            self._swap(change.first, change.after, change.before)

    def redo(self) -> None:
        if self._undone:
            self._done.append(change := self._undone.pop())
            self._swap(*change)

    def _swap(self, index: int, old: _Side, new: _Side) -> None:
        end = index + len(old.rows)
        self.rows = chained(self.rows[:index], new.rows, self.rows[end:])
        self.times_ms = np.concatenate(
            (self.times_ms[:index], new.rows["time_ms"], self.times_ms[end:])
        )
        self._longest_ms = max(self._longest_ms, _longest_ms(new.rows))
        self.notes[index:end] = to_notes(new.rows)
        is_retimed = new.frame.timing is not self.frame.timing
        if is_retimed:
            self.ruler = TempoMap(new.frame.timing)
        self.frame, self.turn = new.frame, new.turn
        self._changed.append(ALL_TIME if is_retimed else _difference(old, new))
        touched = new.rows if len(new.rows) else old.rows
        self.touched_ms = float(touched["time_ms"][0]) if len(touched) and not is_retimed else None


def _count(rows: NoteArray, author: NoteAuthor) -> int:
    return int(np.count_nonzero(rows["author"] == author.value))


def _longest_ms(rows: NoteArray) -> float:
    return float((rows["last_ms"] - rows["time_ms"]).max(initial=0))


def _difference(old: _Side, new: _Side) -> Span:
    kiai = set(old.frame.kiai) ^ set(new.frame.kiai)
    return hull([*kiai, *extent(old.rows), *extent(new.rows)])
