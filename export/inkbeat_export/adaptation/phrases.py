"""A visitor's bars, cut into phrases of one length so that any of them make a batch."""

from collections.abc import Sequence

import numpy as np

from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.example import Example, example_from_features
from inkbeat.partner.writing.features import beat_features
from inkbeat.partner.writing.figures import EMPTY

BAR_PULSES = 4
_PHRASE_PULSES = 4 * BAR_PULSES
LEAD_PULSES = 8
WINDOW_PULSES = _PHRASE_PULSES + 2 * LEAD_PULSES
"""A phrase with the pulses that are read before and after it."""
_MAX_PHRASES = 24
"""Over two minutes of chart. More would cost time and add little."""


def phrases_of(songs: Sequence[TrainingData]) -> Example | None:
    """Return examples of shape (phrases, WINDOW_PULSES, ...), or None if nothing was charted.

    A charted pulse has a weight in just one of them.
    """
    parts = [part for each in songs if each.packed_notes and (part := _cut(each))]
    if not parts:
        return None
    joined = Example._make(map(np.concatenate, zip(*parts, strict=True)))
    count = len(joined.weight)
    return joined.pick(np.linspace(0, count - 1, min(count, _MAX_PHRASES)).round().astype(int))


def _cut(data: TrainingData) -> Example | None:
    chart = data.chart
    features = beat_features(data.analysis, chart.timing)
    example = example_from_features(features, chart, data.spans)
    pulse = np.searchsorted(features.pulses.start_ms, example.start_ms)

    # The wait before the first note is no rest, and nor is a pulse whose notes miss every tick.
    hits_ms = np.array([note.time_ms for note in chart.notes if note.kind.is_hit])
    first, last = np.searchsorted(hits_ms, [example.start_ms, features.pulses.ticks_ms[pulse, -1]])
    played = example.figures != EMPTY
    charted = (example.weight > 0) & (played | (first == last))
    charted &= np.cumsum(charted & played) > 0

    firsts, left = [], np.flatnonzero(charted)
    while len(left):
        firsts.append(left[0])
        left = left[left >= left[0] + _PHRASE_PULSES]
    if not firsts:
        return None
    steps = np.arange(WINDOW_PULSES) - LEAD_PULSES
    wanted = np.array(firsts)[:, np.newaxis] + steps
    rows = wanted.clip(0, len(charted) - 1)
    own = charted[rows] & (rows == wanted) & (steps >= 0) & (steps < _PHRASE_PULSES)
    return example.pick(rows)._replace(weight=own.astype(np.float32))
