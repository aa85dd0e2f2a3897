"""The onset envelope: how sharply the sound rises, every 4 ms."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkbeat.partner.mel import RATE_HZ

_HOP = 128
STEP_MS = 1000 * _HOP / RATE_HZ

_WINDOW = np.hanning(2 * _HOP + 2)[1:-1].astype(np.float32)
_BAND_EDGES = (0, 2, 4, 6, 9, 13, 18, 25, 34, 46, 62, 84, 120)
"""In bins of 125 Hz. The top kilohertz is left out, because it depends on the codec."""
_BANDS = np.repeat(
    np.diff(np.arange(_HOP + 1)[:, None] < np.array(_BAND_EDGES), axis=1), 2, axis=0
).astype(np.float32)
"""Sums the squared real and imaginary parts of a spectrum into bands."""
_BATCH = 512
"""Windows per FFT call: few enough to stay in the processor's cache."""
_SILENT_POWER = 1e-5
_FLOOR = 0.03
"""Sound below this share of a band's mean power is not heard as an onset."""
_BEFORE, _AFTER = 4, 2
"""The steps on each side of a moment whose power is compared."""


class OnsetStream:
    """Turns blocks of mono samples into an envelope, keeping 12 numbers for each 128 samples."""

    def __init__(self) -> None:
        self._rest = np.zeros(_HOP, np.float32)
        self._powers = [np.zeros((0, _BANDS.shape[1]), np.float32)]

    def feed(self, block: np.ndarray) -> None:
        for start in range(0, len(block), _BATCH * _HOP):
            samples = np.concatenate([self._rest, block[start : start + _BATCH * _HOP]])
            count = len(samples) // _HOP - 1
            if count > 0:
                windows = sliding_window_view(samples, len(_WINDOW))[::_HOP] * _WINDOW
                parts = np.fft.rfft(windows.astype(np.float32, copy=False)).view(np.float32)
                self._powers.append(np.square(parts, out=parts) @ _BANDS)
            self._rest = samples[count * _HOP :]

    def envelope(self) -> np.ndarray:
        """Return the onset strength at each multiple of `STEP_MS`; 0 where nothing begins."""
        steps = sum(map(len, self._powers))
        rise = np.zeros(steps, np.float32)
        if not steps:
            return rise
        for band in range(_BANDS.shape[1]):
            power = np.nan_to_num(np.concatenate([p[:, band] for p in self._powers]), posinf=0)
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
