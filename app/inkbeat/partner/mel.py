"""The 23 ms log-mel spectrogram of the TaikoNation corpus, and features derived from it."""

import numpy as np

RATE_HZ = 32_000
FRAME_SAMPLES = 736
FRAME_MS = 1000 * FRAME_SAMPLES / RATE_HZ
BANDS = 80
USED_BANDS = 77
"""The bands above 14 kHz say more about the codec than about the music."""

_POWER_FLOOR = 1e-16
_DB_PER_NAT = 10 / np.log(10)
_FRAMES_AT_ONCE = 256
_ATTACK_IN_FRAME = 0.25
"""The window hides the end of a frame, so a late attack shows in the next one."""


def _window() -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, FRAME_SAMPLES)
    window = 0.44959 - 0.49364 * np.cos(turn) + 0.05677 * np.cos(2 * turn)
    return (2 * window / window.sum()).astype(np.float32)


class MelSpectrogram:
    """Takes mono samples in blocks of any length, and keeps only their frames."""

    def __init__(self, filters: np.ndarray) -> None:
        self.samples = 0
        self._filters = filters
        self._window = _window()
        self._left_over = np.empty(0, np.float32)
        self._frames = [np.empty((0, BANDS), np.float32)]

    def feed(self, block: np.ndarray) -> None:
        self.samples += len(block)
        samples = np.concatenate([self._left_over, block], dtype=np.float32)
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._left_over = samples[whole:]
        frames = samples[:whole].reshape(-1, FRAME_SAMPLES)
        for first in range(0, len(frames), _FRAMES_AT_ONCE):
            spectrum = np.fft.rfft(frames[first : first + _FRAMES_AT_ONCE] * self._window)
            power = spectrum.real**2 + spectrum.imag**2
            self._frames.append(np.log(power @ self._filters + _POWER_FLOOR))

    def finish(self) -> np.ndarray:
        """Return the natural log of the mel power, as (frames, BANDS)."""
        return np.concatenate(self._frames)


def loudness_db(mel: np.ndarray) -> np.ndarray:
    """Return each frame's power in dB. A full-scale sine in the middle range is near 0 dB."""
    return (_DB_PER_NAT * np.log(np.exp(mel[:, :USED_BANDS]).sum(axis=1))).astype(np.float32)


def normalised(mel: np.ndarray) -> np.ndarray:
    """Return the listener's input: about -3 to 2, whatever the volume of the recording."""
    bands = mel[:, :USED_BANDS]
    loud = np.quantile(bands.mean(axis=1), 0.8)
    return (np.maximum(bands - loud, -12) / 4).astype(np.float32)


def spectral_flux(bands: np.ndarray) -> np.ndarray:
    """Return how sharply the sound rises in each frame of `normalised` mel bands."""
    padded = np.pad(bands, ((1, 1), (0, 0)), mode="edge")
    rise = np.maximum(padded[1:-1], padded[2:]) - padded[:-2]
    return np.maximum(rise, 0).mean(axis=1)


def frame_of(time_ms: np.ndarray) -> np.ndarray:
    """Return the fractional frame that shows an attack at `time_ms` most clearly."""
    return time_ms / FRAME_MS - _ATTACK_IN_FRAME


def time_of(frame: np.ndarray) -> np.ndarray:
    """Return the time in ms of an attack that shows most clearly in `frame`."""
    return (frame + _ATTACK_IN_FRAME) * FRAME_MS
