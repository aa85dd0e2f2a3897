"""The onset envelope: how sharply the sound rises, every 4 ms."""

import numpy as np

from inkbeat.partner.mel import RATE_HZ
from inkbeat.partner.spectrogram import Spectrogram

_HOP = 128
STEP_MS = 1000 * _HOP / RATE_HZ

_WINDOW = np.hanning(2 * _HOP + 2)[1:-1].astype(np.float32)
_BAND_EDGES = (0, 2, 4, 6, 9, 13, 18, 25, 34, 46, 62, 84, 120)
"""In bins of 125 Hz. The top kilohertz is left out, because it depends on the codec."""
_BANDS = np.repeat(
    np.diff(np.arange(_HOP + 1)[:, None] < np.array(_BAND_EDGES), axis=1), 2, axis=0
).astype(np.float32)
"""Sums the squared real and imaginary parts of a spectrum into bands."""
_SILENT_POWER = 1e-5
_FLOOR = 0.03
"""Sound below this share of a band's mean power is not taken as an onset."""
_BEFORE, _AFTER = 4, 2
"""The steps on each side of a moment whose power is compared."""


class OnsetSpectrogram(Spectrogram):
    """Twelve bands every 128 samples, from which the onset envelope is computed."""

    def __init__(self) -> None:
        super().__init__(_WINDOW, _HOP, _BANDS, batch_frames=512)
        self.feed(np.zeros(_HOP))  # Centres the first frame on the first sample.

    def envelope(self) -> np.ndarray:
        """Return the onset strength at each multiple of `STEP_MS`; 0 where nothing begins."""
        steps = self.samples_fed // _HOP - 1
        rise = np.zeros(steps, np.float32)
        if not steps:
            return rise
        for band in range(_BANDS.shape[1]):
            power = np.nan_to_num(self.power(band), posinf=0)
            floor = _FLOOR * power.mean() + _SILENT_POWER
            power = np.pad(power, (_BEFORE, _AFTER)) + floor
            before = sum(power[lag : lag + steps] for lag in range(_BEFORE)) / _BEFORE
            after = sum(power[_BEFORE + lag :][:steps] for lag in range(_AFTER)) / _AFTER
            rise += np.maximum(np.log(after / before), 0)
        return np.maximum(rise - moving_mean(rise, round(400 / STEP_MS)), 0)


def moving_mean(values: np.ndarray, width: int) -> np.ndarray:
    """Return the mean of the `width` values around each one, repeating the ends."""
    padded = np.pad(values, (width // 2 + 1, (width - 1) // 2), mode="edge")
    sums = np.cumsum(padded, dtype=np.float64)
    return ((sums[width:] - sums[:-width]) / width).astype(np.float32)
