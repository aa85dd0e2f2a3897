"""Tempo, metre, and the conversions between milliseconds and beats."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_SLACK_MS = 0.01


class Tempo(NamedTuple):
    """A tempo and metre that hold from `time_ms` on. The beat grid and a new bar start there."""

    time_ms: float
    bpm: float
    beats_per_bar: float = 4.0

    @property
    def beat_ms(self) -> float:
        return 60_000 / self.bpm

    @property
    def bar_ms(self) -> float:
        return self.beat_ms * self.beats_per_bar

    def bar_line_before(self, time_ms: float) -> float:
        """Return this tempo's last bar line at or before `time_ms`, as if it never changed."""
        bars = math.floor((time_ms + _SLACK_MS - self.time_ms) / self.bar_ms)
        return self.time_ms + bars * self.bar_ms


class Tick(NamedTuple):
    """A point on the beat grid: a beat, or a subdivision of one."""

    time_ms: float
    beat_in_bar: float
    """0 on the bar line, 1.5 halfway through the second beat."""
    tempo: Tempo


@dataclass(frozen=True)
class Timing:
    """A song's beat grid: tempos in time order. The first also reaches back before its start."""

    tempos: tuple[Tempo, ...]

    @classmethod
    def steady(cls, bpm: float, downbeat_ms: float = 0.0) -> "Timing":
        return cls((Tempo(downbeat_ms, bpm),))

    def tempo_at(self, time_ms: float) -> Tempo:
        return self.tempos[self._index_at(time_ms)]

    def steady_until(self, time_ms: float) -> float:
        """Return the first later time at which `tempo_at` gives another tempo."""
        return self._end_of(self._index_at(time_ms)) - _SLACK_MS

    def snap(self, time_ms: float, divisor: int) -> float:
        """Return the time of the nearest tick, with `divisor` ticks to the beat."""
        index = self._index_at(time_ms)
        tempo = self.tempos[index]
        tick_ms = tempo.beat_ms / divisor
        snapped_ms = tempo.time_ms + round((time_ms - tempo.time_ms) / tick_ms) * tick_ms
        return min(snapped_ms, self._end_of(index), key=lambda near_ms: abs(near_ms - time_ms))

    def ticks(self, start_ms: float, end_ms: float, divisor: int) -> Iterator[Tick]:
        """Yield the ticks from `start_ms` up to `end_ms`, with `divisor` ticks to the beat."""
        for tempo, from_ms, to_ms in self._tempo_spans(start_ms, end_ms):
            tick_ms = tempo.beat_ms / divisor
            for tick in _steps(from_ms - tempo.time_ms, to_ms - tempo.time_ms, tick_ms):
                beat_in_bar = (tick / divisor) % tempo.beats_per_bar
                yield Tick(tempo.time_ms + tick * tick_ms, beat_in_bar, tempo)

    def bar_lines(self, start_ms: float, end_ms: float) -> Iterator[float]:
        """Yield the times of the bar lines from `start_ms` up to `end_ms`."""
        for tempo, from_ms, to_ms in self._tempo_spans(start_ms, end_ms):
            for bar in _steps(from_ms - tempo.time_ms, to_ms - tempo.time_ms, tempo.bar_ms):
                yield tempo.time_ms + bar * tempo.bar_ms

    @cached_property
    def _starts_ms(self) -> list[float]:
        return [tempo.time_ms for tempo in self.tempos]

    def _index_at(self, time_ms: float) -> int:
        return max(bisect_right(self._starts_ms, time_ms + _SLACK_MS) - 1, 0)

    def _end_of(self, index: int) -> float:
        return self._starts_ms[index + 1] if index + 1 < len(self.tempos) else math.inf

    def _tempo_spans(self, start_ms: float, end_ms: float) -> Iterator[tuple[Tempo, float, float]]:
        index = self._index_at(start_ms)
        while start_ms < end_ms:
            until_ms = min(self._end_of(index), end_ms)
            yield self.tempos[index], start_ms, until_ms
            start_ms, index = until_ms, index + 1


def _steps(from_ms: float, to_ms: float, step_ms: float) -> range:
    first, last = (math.ceil((time_ms - _SLACK_MS) / step_ms) for time_ms in (from_ms, to_ms))
    return range(first, last)
