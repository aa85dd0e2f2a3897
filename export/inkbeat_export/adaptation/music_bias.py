"""Biases toward strong onsets and rests, so that a taste does not loop over the music."""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.features import ATTACKS, MUSIC_FEATURES, ONSETS, PLACES, beat_features
from inkbeat.partner.writing.figures import EMPTY, FIGURES, STRUCK
from inkbeat_export.adaptation.phrases import BAR_PULSES, Phrases
from inkbeat_export.adaptation.taste import FigureProbabilities

_MAX_PULSES = 1024
_ONSET_SHARE = 0.2
"""Of the listener's evidence, beside the attack in the sound itself."""
_WEAK_QUANTILE = 0.1
_BIAS_NATS = 7.0
"""How much less likely a figure is in the weakest tenth of its places than in a usual one."""
_MIN_SPREAD = 0.05
_REST_SHARE = 0.075
"""The share of pulses that are left empty even for a drummer who never stops."""
_REST_PROBABILITY = 0.7
"""About where the partner starts to leave a figure out."""


class RemainingSong(NamedTuple):
    """The song from the visitor's first bar on, with a row for each pulse."""

    music: np.ndarray
    place: np.ndarray
    sounding: np.ndarray
    level_index: int

    @classmethod
    def of(cls, song: TrainingData) -> "RemainingSong":
        features = beat_features(song.analysis, song.chart.timing)
        first = min(features.pulses.touching(song.spans[0]).start, len(features.pulses) - 1)
        rows = slice(first, first + _MAX_PULSES)
        place = features.pulses.place[rows].astype(int) % BAR_PULSES
        sounding = features.audible[rows].max(axis=1)
        return cls(features.music(rows), place, sounding, song.chart.level.rank)


def onset_bias(remaining: RemainingSong, phrases: Phrases) -> np.ndarray:
    """Return (features, figures) logits that favour the visitor's figures on strong onsets.

    Strength is judged against the song's own range, so an even dance track also has weak spots.
    """
    bias = np.zeros((MUSIC_FEATURES, len(FIGURES)), np.float32)
    charted = phrases.examples.weight > 0
    figures, places = phrases.examples.figures[charted], phrases.place[charted]
    for figure in set(figures.tolist()) - {EMPTY}:
        column = bias[:, figure]
        column[ATTACKS] = STRUCK[figure] / STRUCK[figure].sum()
        column[ONSETS] = _ONSET_SHARE * column[ATTACKS]
        strength = remaining.music @ column
        played = np.isin(np.arange(BAR_PULSES), places[figures == figure])
        where = remaining.sounding & played[remaining.place]
        weak, usual = np.quantile(
            strength[where] if where.any() else strength, [_WEAK_QUANTILE, 0.5]
        )
        # Where the visitor never played it, not even the strongest onset speaks for it.
        column[PLACES] = -np.where(played, usual, strength.max())
        column *= _BIAS_NATS / max(usual - weak, _MIN_SPREAD)
    return bias


def rest_bias(song: FigureProbabilities, taste: np.ndarray) -> np.ndarray:
    """Return (places, figures) logits to add to `taste`, so that the weakest pulses are rests."""
    bias = np.zeros_like(taste)
    for place in np.unique(song.place):
        probabilities = song.probabilities[song.place == place] * np.exp(taste[place])
        ratios = probabilities[:, EMPTY] / np.delete(probabilities, EMPTY, axis=1).sum(axis=1)
        wanted = _REST_PROBABILITY / (1 - _REST_PROBABILITY)
        bias[place, EMPTY] = max(np.log(wanted / np.quantile(ratios, 1 - _REST_SHARE)), 0)
    return bias
