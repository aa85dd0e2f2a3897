"""Oscillators, envelopes, noise and filters. Mono is float32 (frames,), stereo (frames, 2)."""

import math
from collections.abc import Iterable

import numpy as np

from inkbeat.audio import SAMPLE_RATE

MAX_HZ = 15_000


def midi_to_hz(pitch: float) -> float:
    return 440 * 2 ** ((pitch - 69) / 12)


def to_frames(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def times_s(seconds: float) -> np.ndarray:
    return np.arange(to_frames(seconds), dtype=np.float32) / SAMPLE_RATE


def decay(time_s: np.ndarray, decay_s: float) -> np.ndarray:
    """Fall by a factor of e every `decay_s`, down to a floor that keeps floats fast."""
    return np.exp(np.maximum(time_s * (-1 / decay_s), -30))


def sine(cycles: np.ndarray) -> np.ndarray:
    return np.sin(math.tau * cycles)


def glide(time_s: np.ndarray, hz: float, bend: float, decay_s: float) -> np.ndarray:
    """Return the cycles of a pitch that starts `bend` times too high and settles on `hz`."""
    return hz * (time_s + (bend - 1) * decay_s * (1 - decay(time_s, decay_s)))


def modal(seconds: float, hz: float, modes: Iterable[tuple[float, float, float]]) -> np.ndarray:
    """Sum ringing modes, each given as (frequency ratio, gain, decay time in seconds)."""
    time_s = times_s(seconds)
    wave = np.zeros_like(time_s)
    for ratio, gain, decay_s in modes:
        if ratio * hz < MAX_HZ:
            audible = time_s[: to_frames(9 * decay_s)]
            wave[: len(audible)] += gain * sine(ratio * hz * audible) * decay(audible, decay_s)
    return wave


def band_pass(wave: np.ndarray, low_hz: float, high_hz: float) -> np.ndarray:
    """Keep a band, with slopes of 12 dB an octave and no delay."""
    size = 1 << (len(wave) + 1024).bit_length()
    hz = np.fft.rfftfreq(size, 1 / SAMPLE_RATE) + 1e-3
    response = 1 / np.sqrt((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 4))
    return np.fft.irfft(np.fft.rfft(wave, size) * response)[: len(wave)].astype(np.float32)


def noise(seconds: float, low_hz: float, high_hz: float, seed: int) -> np.ndarray:
    """Return a band of noise with an RMS of 0.3."""
    wave = band_pass(np.random.default_rng(seed).random(to_frames(seconds)) - 0.5, low_hz, high_hz)
    return wave * (0.3 / float(wave.std()))


def fade_edges(wave: np.ndarray, attack_s: float, release_s: float) -> np.ndarray:
    """Fade a mono wave in and out, in place, so that it starts and ends without a click."""
    for edge, seconds in ((wave, attack_s), (wave[::-1], release_s)):
        frames = min(to_frames(seconds), len(wave))
        edge[:frames] *= np.sin(np.linspace(0, math.pi / 2, frames, dtype=np.float32)) ** 2
    return wave


def normalise(wave: np.ndarray, peak: float = 1.0) -> np.ndarray:
    return wave * (peak / float(np.abs(wave).max()))


def shaped(wave: np.ndarray, attack_s: float, release_s: float) -> np.ndarray:
    """Return an instrument's finished sound: faded in and out, and with a peak of 1."""
    return normalise(fade_edges(wave, attack_s, release_s))


def pan_gains(pan: float) -> np.ndarray:
    """Return left and right gains of equal power, from -1 (left) to 1. The centre is (1, 1)."""
    angle = (pan + 1) * math.pi / 4
    return math.sqrt(2) * np.array([math.cos(angle), math.sin(angle)], np.float32)
