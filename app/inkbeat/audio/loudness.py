"""Integrated loudness after ITU-R BS.1770, measured block by block."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from inkbeat.audio.decoding import Samples

RATE = 48_000
"""The rate that the standard gives its filters for."""

_STEP_FRAMES = RATE // 10
_STEPS_PER_WINDOW = 4
_K_FILTERS = (
    (
        (1.53512485958697, -2.69169618940638, 1.19839281085285),
        (1.0, -1.69065929318241, 0.73248077421585),
    ),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)
_OFFSET_LU = -0.691
_SILENCE_LUFS = -70.0
_RELATIVE_GATE = 0.1


class Loudness(NamedTuple):
    lufs: float
    peak: float
    frames: int

    def gain_to(self, target_lufs: float) -> float:
        """Return the factor that reaches the target, or comes nearest without clipping."""
        return float(min(10 ** ((target_lufs - self.lufs) / 20), 1 / max(self.peak, 1e-9)))


def measure_loudness(blocks: Iterable[Samples]) -> Loudness:
    """Measure stereo blocks at `RATE`."""
    weights = _k_weights()
    powers, peak, frames = [np.zeros(0)], 0.0, 0
    for block in in_steps(blocks, _STEP_FRAMES):
        peak, frames = max(peak, float(block.max()), -float(block.min())), frames + len(block)
        steps = block[: len(block) // _STEP_FRAMES * _STEP_FRAMES].T.reshape(2, -1, _STEP_FRAMES)
        powers.append((np.abs(np.fft.rfft(steps)) ** 2).sum(axis=0) @ weights)
    powers.append(np.zeros(max(_STEPS_PER_WINDOW - frames // _STEP_FRAMES, 0)))
    mean = np.full(_STEPS_PER_WINDOW, 1 / _STEPS_PER_WINDOW)
    windows = np.convolve(np.concatenate(powers), mean, "valid")
    windows = windows[windows > 10 ** ((_SILENCE_LUFS - _OFFSET_LU) / 10)]
    if not len(windows):
        return Loudness(_SILENCE_LUFS, peak, frames)
    power = windows[windows > _RELATIVE_GATE * windows.mean()].mean()
    return Loudness(_OFFSET_LU + 10 * float(np.log10(power)), peak, frames)


def in_steps(blocks: Iterable[Samples], step: int) -> Iterator[Samples]:
    """Recut blocks so that each but the last holds a whole number of steps."""
    rest = None
    for block in blocks:
        joined = block if rest is None else np.concatenate((rest, block))
        whole = len(joined) // step * step
        if whole:
            yield joined[:whole]
        rest = joined[whole:]
    if rest is not None and len(rest):
        yield rest


def _k_weights() -> np.ndarray:
    """Return what turns a step's power spectrum into its K-weighted mean square."""
    weights = np.full(_STEP_FRAMES // 2 + 1, 2 / _STEP_FRAMES**2)
    for above, below in _K_FILTERS:
        response = np.fft.rfft(above, _STEP_FRAMES) / np.fft.rfft(below, _STEP_FRAMES)
        weights *= np.abs(response) ** 2
    return weights
