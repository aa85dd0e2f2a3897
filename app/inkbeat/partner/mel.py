"""The 23 ms log-mel spectrogram of the TaikoNation corpus, and features derived from it."""

import numpy as np

from inkbeat.partner.model_file import shipped_model
from inkbeat.partner.spectrogram import Spectrogram

RATE_HZ = 32_000
FRAME_SAMPLES = 736
FRAME_MS = 1000 * FRAME_SAMPLES / RATE_HZ
BANDS = 80
USED_BANDS = 77
"""The bands above 14 kHz say more about the codec than about the music."""

_POWER_FLOOR = 1e-16
_DB_PER_NAT = 10 / np.log(10)
_ATTACK_IN_FRAME = 0.25
"""The window hides the end of a frame, so a late attack shows in the next one."""


def _window() -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, FRAME_SAMPLES)
    window = 0.44959 - 0.49364 * np.cos(turn) + 0.05677 * np.cos(2 * turn)
    return (2 * window / window.sum()).astype(np.float32)


class MelSpectrogram(Spectrogram):
    """The corpus's frames, which do not overlap, through a model's mel filters."""

    def __init__(self, filters: np.ndarray) -> None:
        super().__init__(_window(), FRAME_SAMPLES, filters)

    def finish(self) -> np.ndarray:
        """Return the natural log of the mel power, as (frames, BANDS)."""
        power = self.power()
        power += _POWER_FLOOR
        return np.log(power, out=power)


def mel_frames(samples: np.ndarray) -> np.ndarray:
    """Return the log-mel frames of mono samples at `RATE_HZ`, with the shipped model's filters."""
    spectrogram = MelSpectrogram(shipped_model().mel_filters)
    spectrogram.feed(samples)
    return spectrogram.finish()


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
