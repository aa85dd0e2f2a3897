"""Pulses, the writer's time steps: beats, halved or doubled to between 116 and 232 BPM."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.writing.figures import DON, EMPTY, KAT, TICKS, nearest_figures

MIN_PULSE_BPM = 116
"""Pulses come at this tempo or up to twice it, so the octave of a tempo hardly matters."""
SLACK_MS = 0.01

_NEAR_TICK = 0.05
"""How far from a tick, in pulses, a note still counts as on it."""


class EncodedNotes(NamedTuple):
    """Notes as the writer's targets: a figure for each pulse, with its big notes and holds."""

    figures: np.ndarray
    big: np.ndarray
    """(pulses, ticks)."""
    held: np.ndarray
    """(pulses, 2): whether a roll or a swell covers the pulse, and whether it is a swell."""


@dataclass(frozen=True, eq=False)
class Pulses:
    """The times and bar positions of a song's pulses, as arrays in time order."""

    start_ms: np.ndarray
    length_ms: np.ndarray
    end_ms: np.ndarray
    """Earlier than a whole length after the start where a new tempo cuts the pulse short."""
    place: np.ndarray
    """0 for the first pulse of a bar."""
    bar_pulses: np.ndarray
    bpm: np.ndarray
    """The tempo as the timing gives it."""

    @classmethod
    def of(cls, timing: Timing, duration_ms: float) -> "Pulses":
        """Return the pulses that cover a song from 0 to `duration_ms`."""
        parts = []
        changes_ms = [tempo.time_ms for tempo in timing.tempos[1:]]
        bounds = zip([-math.inf, *changes_ms], [*changes_ms, math.inf], strict=True)
        for tempo, (from_ms, to_ms) in zip(timing.tempos, bounds, strict=True):
            beats = 2.0 ** math.floor(math.log2(tempo.bpm / MIN_PULSE_BPM))
            length_ms, bar_pulses = tempo.beat_ms * beats, tempo.beats_per_bar / beats
            first = math.floor((max(from_ms, 0) - tempo.time_ms + SLACK_MS) / length_ms)
            last = math.ceil((min(to_ms, duration_ms) - tempo.time_ms - SLACK_MS) / length_ms)
            count = np.arange(first, last if to_ms > 0 else first)
            start_ms = tempo.time_ms + count * length_ms
            end_ms = np.minimum(start_ms + length_ms, to_ms)
            place = np.floor(count % bar_pulses + 1e-6)
            columns = (start_ms, length_ms, end_ms, place, bar_pulses, tempo.bpm)
            parts.append(np.stack(np.broadcast_arrays(*columns)))
        return cls(*np.concatenate(parts, axis=1))

    def __len__(self) -> int:
        return len(self.start_ms)

    @cached_property
    def ticks_ms(self) -> np.ndarray:
        """(pulses, ticks)."""
        return self.start_ms[:, np.newaxis] + self.length_ms[:, np.newaxis] * TICKS

    def touching(self, span: Span) -> range:
        first = np.searchsorted(self.end_ms, span.start_ms + SLACK_MS)
        return range(int(first), int(np.searchsorted(self.start_ms, span.end_ms - SLACK_MS)))

    def within(self, spans: Iterable[Span]) -> np.ndarray:
        """Return which pulses have most of their length inside one of the spans."""
        middle_ms = (self.start_ms + self.end_ms) / 2
        inside = np.zeros(len(self), bool)
        for span in spans:
            inside[slice(*np.searchsorted(middle_ms, span))] = True
        return inside

    def spans(self, inside: np.ndarray) -> tuple[Span, ...]:
        """Return the runs of pulses that are `inside`: the reverse of `within`."""
        edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
        starts_ms, ends_ms = self.start_ms[edges[::2]].clip(0), self.end_ms[edges[1::2] - 1]
        return tuple(map(Span, starts_ms.tolist(), ends_ms.tolist()))

    def encode(self, notes: Sequence[Note]) -> EncodedNotes:
        """Return the notes as figures. Those that fall between the ticks are left out."""
        hits = [note for note in notes if note.end_ms is None]
        pulse, tick, on_tick = self._locate(np.array([note.time_ms for note in hits]))
        kat = np.array([note.kind.is_kat for note in hits], bool)
        is_big = np.array([note.kind.is_big for note in hits], bool)
        strikes, big = np.zeros((2, len(self), len(TICKS)), np.int8)
        strikes[pulse[on_tick], tick[on_tick]] = np.where(kat, KAT, DON)[on_tick]
        big[pulse[on_tick], tick[on_tick]] = is_big[on_tick]
        holds = [(Span(n.time_ms, n.end_ms), n.kind) for n in notes if n.end_ms is not None]
        held = [
            self.within(span for span, _ in holds),
            self.within(span for span, kind in holds if kind is Kind.SWELL),
        ]
        figures, sounding = np.full(len(self), EMPTY), strikes.any(axis=1)
        figures[sounding] = nearest_figures(strikes[sounding])
        return EncodedNotes(figures, big, np.stack(held, axis=1))

    def _locate(self, times_ms: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        early_ms = self.start_ms - self.length_ms * _NEAR_TICK
        pulse = (np.searchsorted(np.maximum.accumulate(early_ms), times_ms) - 1).clip(0)
        away = np.abs(self.ticks_ms[pulse] - times_ms[:, np.newaxis])
        return pulse, away.argmin(axis=1), away.min(axis=1) < self.length_ms[pulse] * _NEAR_TICK
