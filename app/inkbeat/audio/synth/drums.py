"""Unpitched instruments. Each returns one mono sound with a peak of 1."""

import numpy as np

from inkbeat.audio.synth.waves import decay, glide, modal, noise, shaped, sine, times_s


def _one_shot(wave: np.ndarray, attack_s: float = 0.0004) -> np.ndarray:
    return shaped(wave, attack_s, 0.03)


def _noise_burst(
    seconds: float, low_hz: float, high_hz: float, decay_s: float, seed: int
) -> np.ndarray:
    return noise(seconds, low_hz, high_hz, seed) * decay(times_s(seconds), decay_s)


def taiko(hz: float = 110, decay_s: float = 0.09) -> np.ndarray:
    """A drumhead's modes, which fall in pitch after the hit. Small speakers need the upper ones."""
    seconds = 6 * decay_s
    time_s = times_s(seconds)
    cycles = glide(time_s, hz, 1.5, 0.018)
    modes = ((1, 1, 1), (1.59, 0.55, 0.6), (2.14, 0.42, 0.45), (2.92, 0.3, 0.3), (4.15, 0.2, 0.2))
    wave = 0.8 * _noise_burst(seconds, 500, 2500, 0.008, 1)
    for ratio, gain, decay_share in modes:
        wave += gain * sine(ratio * cycles) * decay(time_s, decay_share * decay_s)
    return _one_shot(np.tanh(0.8 * wave))


def rim(hz: float = 1150, decay_s: float = 0.02) -> np.ndarray:
    """A stick on the wooden edge of a drum."""
    seconds = 8 * decay_s
    modes = ((0.46, 0.5, 0.8), (1, 1, 1), (1.47, 0.7, 0.8), (2.09, 0.45, 0.55), (3.2, 0.2, 0.35))
    wood = modal(
        seconds, hz, [(ratio, gain, decay_share * decay_s) for ratio, gain, decay_share in modes]
    )
    return _one_shot(wood + 1.3 * _noise_burst(seconds, 1500, 6000, 0.3 * decay_s, 2), 0.0002)


def block(hz: float = 880) -> np.ndarray:
    return _one_shot(modal(0.12, hz, ((1, 1, 0.016), (2.57, 0.3, 0.007), (4.1, 0.1, 0.003))))


def kick() -> np.ndarray:
    time_s = times_s(0.34)
    body = sine(glide(time_s, 52, 3.6, 0.02)) * decay(time_s, 0.085)
    return _one_shot(np.tanh(1.6 * body) + 0.35 * _noise_burst(0.34, 1200, 4500, 0.004, 3))


def snare() -> np.ndarray:
    shell = modal(0.3, 190, ((1, 0.8, 0.04), (1.72, 0.4, 0.03)))
    return _one_shot(shell + 1.3 * _noise_burst(0.3, 1000, 6500, 0.055, 4))


def clap() -> np.ndarray:
    time_s = times_s(0.28)
    bursts = np.where(time_s < 0.016, decay(time_s % 0.008, 0.003), decay(time_s - 0.016, 0.045))
    return _one_shot(noise(0.28, 900, 3200, 5) * bursts)


def hat() -> np.ndarray:
    return _one_shot(_noise_burst(0.1, 6500, 11_000, 0.015, 6))


def open_hat() -> np.ndarray:
    return _one_shot(_noise_burst(0.34, 6000, 11_000, 0.075, 7))


def shaker() -> np.ndarray:
    return _one_shot(_noise_burst(0.12, 4500, 9000, 0.022, 8), 0.006)


def high_tom() -> np.ndarray:
    return taiko(175, 0.06)


def low_taiko() -> np.ndarray:
    return taiko(68, 0.16)


def hand_gong() -> np.ndarray:
    """The small brass pan that keeps time in a festival band."""
    modes = ((1, 1, 0.06), (1.51, 0.6, 0.05), (2.33, 0.5, 0.04), (3.41, 0.3, 0.025))
    return _one_shot(modal(0.3, 1760, modes))


def cymbal() -> np.ndarray:
    return _one_shot(
        _noise_burst(2.2, 3500, 9000, 0.45, 9) + 0.5 * _noise_burst(2.2, 700, 4000, 0.12, 10), 0.002
    )
