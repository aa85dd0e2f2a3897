"""The one steady pulse that best explains a stretch of the onset envelope."""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.grid.onsets import STEP_MS

SLOWEST_BPM = 112.0

_STRAIGHT = {0.25: 0.5, 0.5: 0.7, 1: 1.0, 2: 1.0, 4: 1.0}
_TRIPLET = {0.25: 0.5, 0.5: 0.7, 1: 1.0, 1.5: 0.3, 2: 0.3, 3: 0.9, 6: 0.3}
"""The multiples of the beat's frequency at which music of each feel has peaks, with weights."""
_PHASES = 192


class Pulse(NamedTuple):
    beat_ms: float
    """The length of a beat."""
    phase_ms: float
    """The time of any one beat."""

    @property
    def bpm(self) -> float:
        return 60_000 / self.beat_ms


def find_bpm(envelope: np.ndarray) -> float:
    """Return the tempo whose comb collects the most of the envelope's spectrum."""
    size = 1 << (4 * len(envelope)).bit_length()
    spectrum = np.abs(np.fft.rfft(envelope - envelope.mean(), size))
    bins_per_bpm = size * STEP_MS / 60_000
    bpms = np.arange(SLOWEST_BPM, 2 * SLOWEST_BPM, 0.25 / bins_per_bpm)
    heard = {
        multiple: spectrum[np.rint(bpms * (multiple * bins_per_bpm)).astype(int)]
        for multiple in _STRAIGHT | _TRIPLET
    }
    straight, triplet = (
        sum(weight * heard[multiple] for multiple, weight in comb.items())
        for comb in (_STRAIGHT, _TRIPLET)
    )
    return float(bpms[np.argmax(np.maximum(straight, triplet))])


def fold(envelope: np.ndarray, beat_ms: float) -> np.ndarray:
    """Return the envelope summed over all beats, at `_PHASES` places within the beat."""
    phases = (np.arange(len(envelope)) * (STEP_MS / beat_ms * _PHASES) + 0.5).astype(int)
    folded = np.bincount(phases % _PHASES, envelope, _PHASES)
    return sum(np.roll(folded, lag) * (3 - abs(lag)) for lag in range(-2, 3))


def find_pulse(envelope: np.ndarray, bpm: float | None) -> tuple[Pulse, int, float]:
    beat_ms = 60_000 / (bpm or find_bpm(envelope))
    folded = fold(envelope, beat_ms)
    quarters, thirds = (np.tile(folded.reshape(n, -1).sum(0), n) for n in (4, 3))
    phase = int(np.argmax(folded + np.maximum(quarters, thirds)))
    divisor = 4 if quarters[phase] >= thirds[phase] else 3
    contrast = float(folded[phase] / (folded.mean() + 1e-9))
    return Pulse(beat_ms, phase / _PHASES * beat_ms), divisor, min(max(contrast - 1, 0) / 3, 1.0)
