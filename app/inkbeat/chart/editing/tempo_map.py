"""Converting between times, beats and bars, for many times at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing

Times = NDArray[np.float64]


class TempoMap:
    """A `Timing` as arrays. A time within `SAME_MS` before a tick counts as on it."""

    def __init__(self, timing: Timing) -> None:
        self.timing = timing
        self._starts_ms, bpm, self._beats_per_bar = np.array(timing.tempos, float).T
        self._beat_ms = 60_000 / bpm
        lengths = np.diff(self._starts_ms) / self._beat_ms[:-1]
        self._first_beats = np.concatenate([[0], np.cumsum(lengths)])
        self._ends_ms = np.append(self._starts_ms[1:], np.inf)

    def tempo_index(self, time_ms: ArrayLike) -> NDArray[np.intp]:
        found = np.searchsorted(self._starts_ms, np.add(time_ms, SAME_MS), "right")
        return np.maximum(found - 1, 0)

    def beats(self, time_ms: ArrayLike) -> Times:
        """Return the beats since the first tempo began."""
        index = self.tempo_index(time_ms)
        return self._first_beats[index] + (time_ms - self._starts_ms[index]) / self._beat_ms[index]

    def times_ms(self, beats: ArrayLike) -> Times:
        index = np.maximum(np.searchsorted(self._first_beats, beats, "right") - 1, 0)
        return self._starts_ms[index] + (beats - self._first_beats[index]) * self._beat_ms[index]

    def beats_around(self, time_ms: ArrayLike) -> tuple[Times, Times]:
        """Return the start and the end of the beat that holds each time."""
        index = self.tempo_index(time_ms)
        return self._around(time_ms, index, self._beat_ms[index])

    def bars_around(self, time_ms: ArrayLike) -> tuple[Times, Times]:
        index = self.tempo_index(time_ms)
        return self._around(time_ms, index, self._beat_ms[index] * self._beats_per_bar[index])

    def bar_at(self, time_ms: float) -> Span:
        return Span(*map(float, self.bars_around(time_ms)))

    def bars_from(self, time_ms: float, count: int) -> Span:
        """Return `count` whole bars, starting with the one that holds `time_ms`."""
        start_ms, end_ms = self.bar_at(time_ms)
        for _ in range(count - 1):
            end_ms = self.bar_at(end_ms).end_ms
        return Span(start_ms, end_ms)

    def step(self, time_ms: float, divisor: int, direction: int) -> float:
        """Return the next tick after a time, or with a `direction` of -1 the one before it."""
        if direction < 0:
            time_ms -= 2 * SAME_MS
        index = self.tempo_index(time_ms)
        before_ms, after_ms = self._around(time_ms, index, self._beat_ms[index] / divisor)
        return float(before_ms if direction < 0 else after_ms)

    def _around(
        self, time_ms: ArrayLike, index: NDArray[np.intp], length_ms: Times
    ) -> tuple[Times, Times]:
        origin_ms = self._starts_ms[index]
        whole = np.floor((np.add(time_ms, SAME_MS) - origin_ms) / length_ms)
        start_ms = origin_ms + whole * length_ms
        return start_ms, np.minimum(start_ms + length_ms, self._ends_ms[index])
