"""Mel frames through the filters that are stored with the shipped model."""

import numpy as np

from inkbeat.partner.mel import MelSpectrogram
from inkbeat.partner.model_file import shipped_model


def mel_frames(samples: np.ndarray) -> np.ndarray:
    """Return the log-mel frames of mono samples at 32 kHz, as (frames, 80)."""
    frames = MelSpectrogram(shipped_model().mel_filters)
    frames.feed(samples)
    return frames.finish()
