"""From samples to a beat grid."""

from typing import NamedTuple

import numpy as np

from inkbeat.chart.timing import Timing
from inkbeat.partner.grid.onsets import STEP_MS, OnsetStream
from inkbeat.partner.grid.pulse import find_pulse


class FoundGrid(NamedTuple):
    timing: Timing
    confidence: float
    """From 0, no beat was heard, to 1."""
    divisor: int = 4
    """Ticks to the beat: 4 for straight music, 3 for triplets or swing."""
    doubt: str = ""
    """One line for the user when the grid should be checked by ear; otherwise empty."""


class GridFinder:
    """Finds the grid of a song that arrives in blocks of mono float32 samples at 32 kHz."""

    def __init__(self) -> None:
        self._onsets = OnsetStream()

    def feed(self, block: np.ndarray) -> None:
        self._onsets.feed(block)

    def finish(self, frames: np.ndarray, *, bpm: float | None = None) -> FoundGrid:
        """Return the grid, given the song's mel frames. A given `bpm` is kept as it is."""
        envelope = self._onsets.envelope()
        if len(envelope) * STEP_MS < 2000 or not envelope.any():
            return FoundGrid(Timing.steady(bpm or 120.0), 0.0, doubt="no beat was heard")
        pulse, divisor, confidence = find_pulse(envelope, bpm)
        return FoundGrid(Timing.steady(bpm or pulse.bpm, pulse.phase_ms), confidence, divisor)


def find_grid(samples: np.ndarray, *, bpm: float | None = None) -> FoundGrid:
    """Return the grid of mono float32 samples at 32 kHz. A given `bpm` is kept as it is."""
    finder = GridFinder()
    finder.feed(samples)
    return finder.finish(np.zeros((0, 80)), bpm=bpm)
