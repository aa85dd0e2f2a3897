"""Unpitched instruments. Each returns one mono stroke with a peak of 1."""

import numpy as np

from inkbeat.audio.synth.waves import decay, glide, noise, peaked, shaped, sine, struck, timeline


def _stroke(wave: np.ndarray, attack_s: float = 0.0004) -> np.ndarray:
    return peaked(shaped(wave, attack_s, 0.03))


def _hiss(seconds: float, low_hz: float, high_hz: float, life_s: float, seed: int) -> np.ndarray:
    return noise(seconds, low_hz, high_hz, seed) * decay(timeline(seconds), life_s)


def taiko(hz: float = 110, life_s: float = 0.09) -> np.ndarray:
    """A skin's modes, which sag in pitch as it relaxes. The upper ones carry on small speakers."""
    seconds = 6 * life_s
    time_s = timeline(seconds)
    cycles = glide(time_s, hz, 1.5, 0.018)
    modes = ((1, 1, 1), (1.59, 0.55, 0.6), (2.14, 0.42, 0.45), (2.92, 0.3, 0.3), (4.15, 0.2, 0.2))
    wave = 0.8 * _hiss(seconds, 500, 2500, 0.008, 1)
    for ratio, level, life in modes:
        wave += level * sine(ratio * cycles) * decay(time_s, life * life_s)
    return _stroke(np.tanh(0.8 * wave))


def rim(hz: float = 1150, life_s: float = 0.02) -> np.ndarray:
    """A stick on the wooden edge of a drum."""
    seconds = 8 * life_s
    modes = ((0.46, 0.5, 0.8), (1, 1, 1), (1.47, 0.7, 0.8), (2.09, 0.45, 0.55), (3.2, 0.2, 0.35))
    wood = struck(seconds, hz, [(ratio, level, life * life_s) for ratio, level, life in modes])
    return _stroke(wood + 1.3 * _hiss(seconds, 1500, 6000, 0.3 * life_s, 2), 0.0002)


def block(hz: float = 880) -> np.ndarray:
    return _stroke(struck(0.12, hz, ((1, 1, 0.016), (2.57, 0.3, 0.007), (4.1, 0.1, 0.003))))


def kick() -> np.ndarray:
    time_s = timeline(0.34)
    body = sine(glide(time_s, 52, 3.6, 0.02)) * decay(time_s, 0.085)
    return _stroke(np.tanh(1.6 * body) + 0.35 * _hiss(0.34, 1200, 4500, 0.004, 3))


def snare() -> np.ndarray:
    shell = struck(0.3, 190, ((1, 0.8, 0.04), (1.72, 0.4, 0.03)))
    return _stroke(shell + 1.3 * _hiss(0.3, 1000, 6500, 0.055, 4))


def clap() -> np.ndarray:
    time_s = timeline(0.28)
    bursts = np.where(time_s < 0.016, decay(time_s % 0.008, 0.003), decay(time_s - 0.016, 0.045))
    return _stroke(noise(0.28, 900, 3200, 5) * bursts)


def hat() -> np.ndarray:
    return _stroke(_hiss(0.1, 6500, 11_000, 0.015, 6))


def open_hat() -> np.ndarray:
    return _stroke(_hiss(0.34, 6000, 11_000, 0.075, 7))


def shaker() -> np.ndarray:
    return _stroke(_hiss(0.12, 4500, 9000, 0.022, 8), 0.006)


def high_tom() -> np.ndarray:
    return taiko(175, 0.06)


def low_taiko() -> np.ndarray:
    return taiko(68, 0.16)


def hand_gong() -> np.ndarray:
    """The small brass pan that keeps time in a festival band."""
    modes = ((1, 1, 0.06), (1.51, 0.6, 0.05), (2.33, 0.5, 0.04), (3.41, 0.3, 0.025))
    return _stroke(struck(0.3, 1760, modes))


def cymbal() -> np.ndarray:
    return _stroke(_hiss(2.2, 3500, 9000, 0.45, 9) + 0.5 * _hiss(2.2, 700, 4000, 0.12, 10), 0.002)
