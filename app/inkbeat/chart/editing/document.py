"""The chart in the editor, with every change that led to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from inkbeat.chart.editing.rows import Author, Rows, changed_part, notes_of, rows_of
from inkbeat.chart.editing.ruler import Ruler
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span


class Turn(NamedTuple):
    """A pass to the partner whose notes wait to be accepted or rejected."""

    span: Span
    density: float = 1.0


@dataclass
class Tally:
    """What has been done, whether or not it was undone."""

    placed: int = 0
    proposed: int = 0
    passes: int = 0
    seconds: float = 0.0


class _Side(NamedTuple):
    rows: Rows
    frame: Chart
    turn: Turn | None


class _Change(NamedTuple):
    """Only the rows that differ are kept, so the history grows with the edits, not the chart."""

    first: int
    before: _Side
    after: _Side


class Document:
    def __init__(self, chart: Chart, rows: Rows | None = None, turn: Turn | None = None) -> None:
        """With `rows`, they stand in for the notes of `chart`."""
        self.rows = rows_of(chart.notes, Author.GIVEN) if rows is None else rows
        """Never changed in place."""
        self.frame = replace(chart, notes=())
        """The chart without its notes."""
        self.turn = turn
        self.ruler = Ruler(chart.timing)
        self.tally = Tally()
        self.revision = 0
        self.touched_ms: float | None = None
        """The time of the first note that the last step, forward or back, touched."""
        self.notes = notes_of(self.rows)
        self._done: list[_Change] = []
        self._undone: list[_Change] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def chart(self) -> Chart:
        assisted = self.frame.ai_assisted or self.count(Author.PROPOSED, Author.ACCEPTED) > 0
        return replace(self.frame, notes=tuple(self.notes), ai_assisted=assisted)

    def count(self, *authors: Author) -> int:
        return sum(int(np.count_nonzero(self.rows["author"] == author)) for author in authors)

    def change(self, rows: Rows | None = None, frame: Chart | None = None) -> bool:
        """Make one step of the history. Returns whether anything differs."""
        return self.change_turn(self.turn, rows, frame)

    def change_turn(
        self, turn: Turn | None, rows: Rows | None = None, frame: Chart | None = None
    ) -> bool:
        old, new = self.rows, self.rows if rows is None else rows
        start, tail = changed_part(old, new)
        before = _Side(old[start : len(old) - tail].copy(), self.frame, self.turn)
        after = _Side(new[start : len(new) - tail].copy(), frame or self.frame, turn)
        if not len(before.rows) and not len(after.rows) and before[1:] == after[1:]:
            return False
        own = self.count(Author.VISITOR)
        self._done.append(_Change(start, before, after))
        self._undone.clear()
        self._swap(start, before, after)
        self.tally.placed += max(self.count(Author.VISITOR) - own, 0)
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
        parts = (self.rows[:index], new.rows, self.rows[end:])
        self.rows = np.frombuffer(b"".join(part.tobytes() for part in parts), self.rows.dtype)
        self.notes[index:end] = notes_of(new.rows)
        is_retimed = new.frame.timing is not self.frame.timing
        if is_retimed:
            self.ruler = Ruler(new.frame.timing)
        self.frame, self.turn = new.frame, new.turn
        self.revision += 1
        touched = new.rows if len(new.rows) else old.rows
        self.touched_ms = float(touched["time_ms"][0]) if len(touched) and not is_retimed else None
