"""The beat network's input: a few dozen features of the sound on each quarter of each beat.

They say how the sound changes, and little of what it is, so that a few dozen songs are enough to
learn from.
"""

import numpy as np

from inkbeat.partner.mel import FRAME_MS, USED_BANDS

SLOTS_PER_BEAT = 4

_GROUP_EDGES = np.array([0, 2, 5, 10, 18, 30, 46, 62, USED_BANDS])
_GROUPS = (
    np.diff(np.arange(USED_BANDS)[:, None] < _GROUP_EDGES, axis=1) / np.diff(_GROUP_EDGES)
).astype(np.float32)
_REGISTER_EDGES = np.array([0, 9, 28, 56])
"""Mel bands of the bass (to 350 Hz), the chords (to 1.5 kHz) and the overtones (to 6 kHz)."""
_REGISTERS = np.diff(np.arange(USED_BANDS)[:, None] < _REGISTER_EDGES, axis=1).astype(np.float32)
_NEIGHBOURS = np.abs(np.subtract.outer(np.arange(USED_BANDS), np.arange(USED_BANDS))) <= 3
_PARTIALS = (np.eye(USED_BANDS) - _NEIGHBOURS / _NEIGHBOURS.sum(axis=0)).astype(np.float32)
"""Leaves the peaks of a spectrum, which are its notes, and takes away its slope."""
_HARMONY_SLOTS = (2, 4, 8, 16)
_TIMBRE_SLOTS = (4, 16, 32)
_REPEAT_SLOTS = (4, 8, 16, 32)


def slot_times_ms(beats_ms: np.ndarray) -> np.ndarray:
    """Return the edges of the quarters of two or more beats. The last beat is like the others."""
    ends_ms = np.append(beats_ms, 2 * beats_ms[-1] - beats_ms[-2])
    slots = np.arange(len(beats_ms) * SLOTS_PER_BEAT + 1) / SLOTS_PER_BEAT
    return np.interp(slots, np.arange(len(ends_ms)), ends_ms)


def audio_features(bands: np.ndarray, beats_ms: np.ndarray) -> np.ndarray:
    """Return (beats, features) from `normalised` mel bands."""
    edges = slot_times_ms(beats_ms) / FRAME_MS

    def frames(positions: np.ndarray) -> np.ndarray:
        return bands[np.clip(positions.astype(np.intp), 0, len(bands) - 1)]

    starts, lengths = edges[:-1], np.diff(edges)
    sound = sum(frames(starts + 0.3 + share * lengths) for share in (0.1, 0.35, 0.6)) / 3
    rise = np.maximum(frames(starts), frames(starts + 1)) - frames(starts - 1.2)
    attack = np.maximum(rise, 0) @ _GROUPS
    timbre = sound @ _GROUPS
    partials = np.maximum(sound @ _PARTIALS, 0)
    features = [attack, timbre]
    for before, after in _sides(partials - 0.7 * partials.mean(axis=0), _HARMONY_SLOTS):
        sizes = (before**2 @ _REGISTERS) * (after**2 @ _REGISTERS)
        features.append(1 - (before * after) @ _REGISTERS / np.sqrt(sizes + 1e-6))
    for before, after in _sides(np.hstack([timbre, attack]), _TIMBRE_SLOTS):
        features.append(np.abs(after - before).mean(axis=1, keepdims=True))
    for lag in _REPEAT_SLOTS:
        for values in (attack, partials):
            change = np.abs(values - np.roll(values, lag, axis=0))
            features.append(change.mean(axis=1, keepdims=True))
    stacked = np.hstack(features)
    stacked -= stacked.mean(axis=0)
    stacked /= stacked.std(axis=0) + 0.02
    return np.clip(stacked, -4, 4).reshape(len(beats_ms), -1)


def _sides(values: np.ndarray, widths: tuple[int, ...]) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return, for each width (a power of 2), the means before each slot and from it on."""
    margin, count = max(widths), len(values)
    means = np.pad(values, ((margin, margin), (0, 0)), mode="edge")
    sides, width = [], 1
    while width < margin:
        means = (means[:-width] + means[width:]) / 2
        width *= 2
        if width in widths:
            sides.append((means[margin - width :][:count], means[margin:][:count]))
    return sides
