"""Rendering timed notes on instruments, and mixing them down with reverb and a limiter."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from inkbeat.audio.synth.waves import decay, midi_to_hz, noise, pan_gains, times_s, to_frames

TARGET_RMS = 0.165
PEAK = 0.89
"""One decibel under full scale, which leaves headroom for the overshoot of a lossy export."""
_LIMITER_STEP = 96
_LIMITER_REACH = 6
_REVERB_FFT = 1 << 18


class Instrument(NamedTuple):
    """A voice or a drum with its settings in the mix."""

    voice: Callable[..., np.ndarray]
    """One of `voices`, or of `drums`."""
    gain: float
    pan: float = 0.0
    reverb: float = 0.1
    """The share that goes to the reverb."""
    echo: float = 0.0
    """The gain of the first of two repeats, left and then right."""
    spread: float = 0.0
    """How far neighbouring pitches stand apart, left and right."""


class SynthNote(NamedTuple):
    """One note to render: its instrument, time, velocity and pitch."""

    instrument: Instrument
    time_s: float
    velocity: float
    pitch: int | None = None
    """A MIDI note number, or None for a drum."""
    held_s: float = 0.0


def mix_down(
    notes: Iterable[SynthNote], seconds: float, echo_s: float, reverb_s: float
) -> np.ndarray:
    """Return float32 (frames, 2), at a set loudness and under `PEAK`."""
    frames = to_frames(seconds)
    dry, send = np.zeros((2, frames), np.float32), np.zeros(frames, np.float32)
    waves: dict[object, np.ndarray] = {}
    for instrument, time_s, velocity, pitch, held_s in notes:
        key = (instrument.voice, pitch, round(held_s, 3))
        if key not in waves:
            arguments = () if pitch is None else (midi_to_hz(pitch), held_s)
            waves[key] = instrument.voice(*arguments).astype(np.float32)
        wave, gain = waves[key], instrument.gain * velocity
        # Five semitones on is a step to the side, so the notes of a chord fan out.
        pan = instrument.pan + instrument.spread * ((pitch or 0) * 5 % 12 / 5.5 - 1)
        copies = [(time_s, gain, pan)]
        if instrument.echo:
            copies.append((time_s + echo_s, gain * instrument.echo, -0.8))
            copies.append((time_s + 2 * echo_s, gain * instrument.echo * 0.6, 0.8))
        for at_s, copy_gain, side in copies:
            for channel, share in zip(dry, pan_gains(side), strict=True):
                _add(channel, at_s, wave, copy_gain * float(share))
        _add(send, time_s, wave, gain * instrument.reverb)
    _add_reverb(dry, send, reverb_s)
    return np.ascontiguousarray(_master(dry).T)


def _add(track: np.ndarray, time_s: float, wave: np.ndarray, gain: float) -> None:
    stretch = track[to_frames(time_s) :][: len(wave)]
    stretch += gain * wave[: len(stretch)]


def _impulse_response(reverb_s: float, seed: int) -> np.ndarray:
    """Noise that falls by 60 dB in `reverb_s`, its treble sooner, after a short silence."""
    time_s = times_s(reverb_s)
    response = noise(reverb_s, 250, 2500, seed) * decay(time_s, reverb_s / 6.9)
    response += 0.6 * noise(reverb_s, 2500, 7000, seed + 1) * decay(time_s, reverb_s / 14)
    response *= np.clip((time_s - 0.018) / 0.02, 0, 1)
    return response * (0.6 / float(np.linalg.norm(response)))


def _add_reverb(dry: np.ndarray, send: np.ndarray, reverb_s: float) -> None:
    spectra = np.fft.rfft([_impulse_response(reverb_s, seed) for seed in (20, 30)], _REVERB_FFT)
    hop = _REVERB_FFT - to_frames(reverb_s)
    for first in range(0, len(send), hop):
        wet = np.fft.irfft(np.fft.rfft(send[first : first + hop], _REVERB_FFT) * spectra)
        stretch = dry[:, first : first + _REVERB_FFT]
        stretch += wet[:, : stretch.shape[1]]


def _master(mix: np.ndarray) -> np.ndarray:
    # The voices are mellow and a gallery is full of talk, so the treble is lifted by 6 dB.
    blur = (np.hanning(19) / np.hanning(19).sum()).astype(np.float32)
    for channel in mix:
        channel += channel - np.convolve(channel, blur, "same")
    mix *= TARGET_RMS / float(np.sqrt(np.mean(np.square(mix))))
    frames = mix.shape[1]
    starts = np.arange(0, frames, _LIMITER_STEP)
    peaks = np.maximum.reduceat(np.abs(mix).max(axis=0), starts)
    # The lowest gain nearby, averaged over a shorter reach, is smooth and never too much.
    needed = np.pad(PEAK / np.maximum(peaks, PEAK), 2 * _LIMITER_REACH + 1, constant_values=1)
    min_gain = np.lib.stride_tricks.sliding_window_view(needed, 2 * _LIMITER_REACH + 3).min(axis=1)
    window = np.hanning(2 * _LIMITER_REACH + 1)
    gain = np.convolve(min_gain, window / window.sum(), "valid")
    mix *= np.interp(np.arange(frames), starts, gain).astype(np.float32)
    fade = to_frames(0.8)
    mix[:, -fade:] *= np.linspace(1, 0, fade, dtype=np.float32) ** 2
    return mix
