"""Training examples: a song's true beats, and the wrong rows that the finder may also offer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from inkbeat_export.grid.labels import BeatLabels

_JITTER_MS = 8.0
_SLOW_BPM, _FAST_BPM = 130.0, 200.0
"""Slower songs may be found at twice their tempo, and faster ones at half."""


class GridExample(NamedTuple):
    """The features and target labels of one row of beats."""

    features: np.ndarray
    targets: np.ndarray
    """(beats, 3), in the order of `BeatLogits`. NaN is left out of the loss."""
    weight: float
    """How often to draw it, in proportion to other examples."""


def grid_examples(
    beats: BeatLabels, features: Callable[[np.ndarray], np.ndarray], rng: np.random.Generator
) -> Iterator[GridExample]:
    times_ms, downbeat = beats
    counts = np.arange(len(times_ms) - 1)

    def example(places: np.ndarray, weight: float, *labels: float | np.ndarray) -> GridExample:
        row_ms = np.interp(places, np.arange(len(times_ms)), times_ms)
        targets = np.stack([np.broadcast_to(v, places.shape) for v in labels], axis=1)
        inputs = features(row_ms + rng.uniform(-_JITTER_MS, _JITTER_MS))
        return GridExample(inputs.astype(np.float16), targets.astype(np.float32), weight)

    yield example(counts, 4, downbeat[:-1], 1, 0)
    yield example(counts + 0.5, 2.5, np.nan, 0, 0)
    yield example(counts + rng.choice([1 / 4, 1 / 3, 2 / 3, 3 / 4]), 0.5, np.nan, 0, 0)
    if beats.bpm > _SLOW_BPM and np.nanmean(downbeat) < 0.3:
        weight = 0.8 if beats.bpm >= _FAST_BPM else 0.2
        strong = (downbeat[:-1] == 1) | (np.roll(downbeat[:-1], 2) == 1)
        for places in (counts[::2], counts[1::2]):
            yield example(places, weight, downbeat[places], strong[places], 0)
        yield example(counts[rng.integers(2) :: 2] + 0.5, weight, np.nan, 0, 0)
    if beats.bpm <= _SLOW_BPM:
        doubled = np.zeros(2 * len(counts))
        doubled[::2] = downbeat[:-1]
        doubled[4:][doubled[:-4] == 1] = np.nan
        yield example(np.arange(len(doubled)) / 2, 2, doubled, 1, 1)
