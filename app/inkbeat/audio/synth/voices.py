"""Pitched instruments. Each takes a frequency and a held time, and returns mono with its tail."""

import math

import numpy as np

from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.synth.waves import MAX_HZ, decay, glide, modal, noise, shaped, sine, times_s

_TABLE_SIZE = 4096


def _harmonics(cycles: np.ndarray, hz: float, gains: list[float]) -> np.ndarray:
    """Play one cycle of the given harmonics over and over, without those that would alias."""
    spectrum = np.zeros(_TABLE_SIZE // 2 + 1, complex)
    kept = gains[: int(MAX_HZ / hz)]
    spectrum[1 : len(kept) + 1] = np.multiply(kept, -0.5j * _TABLE_SIZE)
    table = np.fft.irfft(spectrum).astype(np.float32)
    return table[(cycles * _TABLE_SIZE).astype(np.int64) % _TABLE_SIZE]


def _saw(hz: float, cutoff_hz: float) -> list[float]:
    return [1 / n / math.sqrt(1 + (n * hz / cutoff_hz) ** 4) for n in range(1, 48)]


def _with_vibrato(time_s: np.ndarray, hz: float, depth: float) -> np.ndarray:
    """Return the cycles of a note that slides up to its pitch, and then gains vibrato."""
    vibrato = depth * np.clip(3 * (time_s - 0.18), 0, 1) * sine(5.3 * time_s)
    return glide(time_s, hz, 0.985, 0.025) + hz / SAMPLE_RATE * np.cumsum(vibrato)


def marimba(hz: float, held_s: float) -> np.ndarray:
    decay_s = 0.26 * (440 / hz) ** 0.5
    modes = ((1, 1, decay_s), (2, 0.08, decay_s / 2), (4, 0.35, decay_s / 5), (9.9, 0.1, 0.012))
    return shaped(modal(max(4 * decay_s, held_s), hz, modes), 0.0015, 0.2)


def bell(hz: float, held_s: float) -> np.ndarray:
    modes = ((1, 1, 0.42), (2, 0.3, 0.22), (3, 0.1, 0.12), (5.4, 0.05, 0.04))
    return shaped(modal(held_s + 0.9, hz, modes), 0.002, 0.5)


def koto(hz: float, held_s: float) -> np.ndarray:
    """A string plucked near its bridge, whose upper partials die first."""
    modes = [
        (n * (1 + 0.0001 * n * n), math.sin(0.45 * n) / n**1.15, 0.5 / (1 + 0.45 * (n - 1)))
        for n in range(1, 15)
    ]
    return shaped(modal(held_s + 0.35, hz, modes), 0.001, 0.3)


def electric_piano(hz: float, held_s: float) -> np.ndarray:
    time_s = times_s(held_s + 0.15)
    modulation = (0.1 + 0.22 * decay(time_s, 0.2)) * sine(hz * time_s)
    tine = 0.1 * sine(7 * hz * time_s) * decay(time_s, 0.03)
    return shaped(sine(hz * time_s + modulation) * decay(time_s, 0.9) + tine, 0.002, 0.15)


def flute(hz: float, held_s: float) -> np.ndarray:
    seconds = held_s + 0.06
    time_s = times_s(seconds)
    tone = _harmonics(_with_vibrato(time_s, hz, 0.006), hz, [1, 0.3, 0.2, 0.06, 0.04, 0.015])
    breath = noise(seconds, 1.5 * hz, 5000, 11) * (0.05 + 0.4 * decay(time_s, 0.03))
    return shaped((tone + breath) * (0.75 + 0.25 * decay(time_s, 0.2)), 0.014, 0.09)


def lead(hz: float, held_s: float) -> np.ndarray:
    """A rounded square wave with a faint, slightly sharp double."""
    time_s = times_s(held_s + 0.05)
    cycles = _with_vibrato(time_s, hz, 0.005)
    square = [gain * (1 if n % 2 == 0 else 0.3) for n, gain in enumerate(_saw(hz, 3200))]
    wave = _harmonics(cycles, hz, square) + 0.3 * _harmonics(1.004 * cycles, hz, _saw(hz, 2600))
    return shaped(wave * (0.6 + 0.4 * decay(time_s, 0.12)), 0.004, 0.07)


def pluck(hz: float, held_s: float) -> np.ndarray:
    """A sawtooth whose filter closes at once."""
    time_s = times_s(held_s + 0.12)
    bright = _harmonics(hz * time_s, hz, _saw(hz, 4200)) * decay(time_s, 0.05)
    dark = _harmonics(hz * time_s, hz, _saw(hz, 1000)) * decay(time_s, 0.2)
    return shaped(bright + dark, 0.002, 0.1)


def pad(hz: float, held_s: float) -> np.ndarray:
    time_s = times_s(held_s + 0.25)
    wave = np.zeros_like(time_s)
    for detune, phase in ((0.9965, 0.0), (1, 0.37), (1.004, 0.71)):
        wave += _harmonics(detune * hz * time_s + phase, hz, _saw(hz, 1500))
    return shaped(wave, 0.15, 0.4)


def round_bass(hz: float, held_s: float) -> np.ndarray:
    time_s = times_s(held_s + 0.03)
    modes = ((1, 1, 0.9), (2, 0.55, 0.45), (3, 0.3, 0.22), (4, 0.14, 0.12), (6, 0.06, 0.05))
    return shaped(np.tanh(modal(len(time_s) / SAMPLE_RATE, hz, modes)), 0.004, 0.05)


def synth_bass(hz: float, held_s: float) -> np.ndarray:
    time_s = times_s(held_s + 0.02)
    snap = _harmonics(hz * time_s, hz, _saw(hz, 1500)) * decay(time_s, 0.06)
    return shaped(_harmonics(hz * time_s, hz, _saw(hz, 380)) + 0.6 * snap, 0.003, 0.04)
