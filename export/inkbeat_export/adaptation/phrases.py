"""A visitor's bars, cut into phrases of one length so that any of them make a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.example import Example, example_from_features
from inkbeat.partner.writing.features import beat_features
from inkbeat.partner.writing.figures import EMPTY

BAR_PULSES = 4
_PHRASE_PULSES = 4 * BAR_PULSES
_LEAD_PULSES, _TRAIL_PULSES = 8, 6
_HELD_OUT_EVERY = 4
_MAX_PHRASES = 32
"""About three minutes of chart. More would cost time and add nothing."""


class Phrases(NamedTuple):
    """Training examples of shape (phrases, pulses, ...). A charted pulse counts in just one."""

    examples: Example
    place: np.ndarray
    """Of the pulse in its bar, counted in fours."""
    held_out: np.ndarray

    def pick(self, which: np.ndarray) -> "Phrases":
        examples = Example._make(field[which] for field in self.examples)
        return Phrases(examples, self.place[which], self.held_out[which])

    def only(self, pulses: np.ndarray) -> "Phrases":
        return self._replace(examples=self.examples._replace(weight=self.examples.weight * pulses))


def phrases_of(songs: Sequence[TrainingData]) -> Phrases | None:
    """Return None if nothing was charted."""
    parts = [part for each in songs if each.chart.notes and (part := _cut(each))]
    if not parts:
        return None
    examples, places, held_out = zip(*parts, strict=True)
    joined = Example._make(map(np.concatenate, zip(*examples, strict=True)))
    phrases = Phrases(joined, np.concatenate(places), np.concatenate(held_out))
    count = len(phrases.place)
    return phrases.pick(np.linspace(0, count - 1, min(count, _MAX_PHRASES)).round().astype(int))


def _cut(data: TrainingData) -> Phrases | None:
    analysis, chart, spans, _ = data
    features = beat_features(analysis, chart.timing)
    example = example_from_features(features, chart, spans)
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
    steps = np.arange(-_LEAD_PULSES, _PHRASE_PULSES + _TRAIL_PULSES)
    wanted = np.array(firsts)[:, np.newaxis] + steps
    rows = wanted.clip(0, len(charted) - 1)
    own = charted[rows] & (rows == wanted) & (steps >= 0) & (steps < _PHRASE_PULSES)

    place = features.pulses.place.astype(int) % BAR_PULSES
    # Fixed by the song, so that earlier weights have not seen them either, and moving along from
    # phrase to phrase, because the fourth bar is often a fill.
    phrase, bar = np.divmod(np.cumsum(place == 0), _HELD_OUT_EVERY)
    held_out = bar == phrase % _HELD_OUT_EVERY
    examples = Example._make(field[rows] for field in example)._replace(
        weight=own.astype(np.float32)
    )
    return Phrases(examples, place[pulse][rows], held_out[pulse][rows])
