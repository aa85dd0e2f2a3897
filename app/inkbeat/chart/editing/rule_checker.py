"""Checking the ranking rules a few seconds of song at a time, so that no frame waits for all."""

import math
from bisect import bisect_left
from dataclasses import replace

import numpy as np

from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.note_array import to_notes
from inkbeat.chart.notes import Span
from inkbeat.chart.rules import Violation, violations

_CHUNK_MS = 6000.0
# The rules look back 36 beats for a rest, and forward only to the end of a run. A check of
# the whole chart, as in `inkbeat inspect`, may still mark other notes.
_BEATS_BEFORE, _BEATS_AFTER = 40, 4
# After an edit, the chunk at the cursor is checked at once, and the others when editing pauses.
_PAUSE_CALLS = 15


class RuleChecker:
    """A document's rule violations, kept up to date chunk by chunk as it is edited."""

    def __init__(self, document: ChartDocument, duration_ms: float) -> None:
        self.found: list[Violation] = []
        """In time order."""
        self.broken_ms = np.zeros(0)
        """The times of those that break a rule, rather than guidance."""
        self._document, self._revision = document, document.revision
        self._edges_ms = np.arange(duration_ms // _CHUNK_MS + 2) * _CHUNK_MS
        self._is_waiting = np.ones(len(self._edges_ms) - 1, bool)
        self._windows_ms = self._windows()
        self._calls = _PAUSE_CALLS
        """Calls of `update` since the last edit."""

    def between(self, start_ms: float, end_ms: float) -> list[Violation]:
        return self.found[self._part(start_ms, end_ms)]

    def update(self, cursor_ms: float) -> bool:
        """Call once a frame, to check the nearest chunk that is due. False means that none is."""
        document = self._document
        if changed := document.changed_since(self._revision):
            self._revision, self._windows_ms, self._calls = document.revision, self._windows(), 0
            starts_ms, ends_ms = self._windows_ms
            for span in changed:
                self._is_waiting |= (starts_ms <= span.end_ms) & (ends_ms >= span.start_ms)
        self._calls += 1
        waiting = np.flatnonzero(self._is_waiting)
        if len(waiting) and not 1 < self._calls <= _PAUSE_CALLS:
            self._check(waiting[np.abs(waiting + 0.5 - cursor_ms / _CHUNK_MS).argmin()])
        return bool(len(waiting))

    def _part(self, start_ms: float, end_ms: float) -> slice:
        return slice(bisect_left(self.found, (start_ms,)), bisect_left(self.found, (end_ms,)))

    def _windows(self) -> np.ndarray:
        """Return the starts and the ends of what the check of each chunk reads."""
        tempo_map = self._document.tempo_map
        beats = tempo_map.beats(self._edges_ms)
        return tempo_map.times_ms(np.stack([beats[:-1] - _BEATS_BEFORE, beats[1:] + _BEATS_AFTER]))

    def _check(self, chunk: int) -> None:
        document, self._is_waiting[chunk] = self._document, False
        notes = to_notes(document.array[document.near(Span(*self._windows_ms[:, chunk]))])
        start_ms = float(self._edges_ms[chunk]) if chunk else -math.inf
        end_ms = float(self._edges_ms[chunk + 1])
        found = violations(replace(document.header, notes=tuple(notes)))
        found = [each for each in found if start_ms <= each.time_ms < end_ms]
        self.found[self._part(start_ms, end_ms)] = found
        first, end = self.broken_ms.searchsorted((start_ms, end_ms))
        broken_ms = [each.time_ms for each in found if each.bold]
        self.broken_ms = np.concatenate((self.broken_ms[:first], broken_ms, self.broken_ms[end:]))
