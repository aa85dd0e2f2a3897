"""A document's rule violations, checked a stretch at a time so that no frame waits for them all."""

from dataclasses import replace

import numpy as np

from inkbeat.chart.editing.document import Document
from inkbeat.chart.rules import Violation, violations

STRETCH_MS = 6000.0
# The rules look back 36 beats for a rest, and forward only to the end of a run.
_BEATS_BEFORE, _BEATS_AFTER = 40, 4


class Faults:
    def __init__(self, document: Document, duration_ms: float) -> None:
        self.found: list[Violation] = []
        """In time order."""
        self._document = document
        self._stretches = int(duration_ms // STRETCH_MS) + 1
        self._checked: dict[int, tuple[object, list[Violation]]] = {}
        self._waiting: list[int] = []
        self._windows = np.zeros((0, 2), int)
        self._revision = -1

    @property
    def is_complete(self) -> bool:
        return self._revision == self._document.revision and not self._waiting

    def update(self, near_ms: float) -> None:
        """Check the nearest stretch that has changed."""
        document = self._document
        if self._revision != document.revision:
            self._revision = document.revision
            self._windows = self._find_windows()
            nearest = near_ms / STRETCH_MS - 0.5
            self._waiting = sorted(range(self._stretches), key=lambda n: -abs(n - nearest))
        while self._waiting:
            if self._check(self._waiting.pop()):
                return

    def _find_windows(self) -> np.ndarray:
        ruler = self._document.ruler
        edges = ruler.beats(np.arange(self._stretches + 1) * STRETCH_MS)
        beats = np.stack([edges[:-1] - _BEATS_BEFORE, edges[1:] + _BEATS_AFTER], axis=1)
        return np.searchsorted(self._document.rows["time_ms"], ruler.times_ms(beats))

    def _check(self, stretch: int) -> bool:
        document = self._document
        first, end = self._windows[stretch]
        content = (document.rows[first:end].tobytes(), document.frame)
        if stretch in self._checked and self._checked[stretch][0] == content:
            return False
        found = violations(replace(document.frame, notes=tuple(document.notes[first:end])))
        inside = [each for each in found if max(each.time_ms // STRETCH_MS, 0) == stretch]
        self._checked[stretch] = (content, inside)
        self.found = [each for key in sorted(self._checked) for each in self._checked[key][1]]
        return True
