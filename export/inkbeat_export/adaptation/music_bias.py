"""Keeping a strong taste from turning into a loop that ignores the music."""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.example import LEVEL_INDEX
from inkbeat.partner.writing.features import ATTACKS, MUSIC_FEATURES, ONSETS, PLACES, beat_features
from inkbeat.partner.writing.figures import EMPTY, FIGURES, STRUCK
from inkbeat_export.adaptation.phrases import BAR_PULSES, Phrases
from inkbeat_export.adaptation.taste import FigureProbabilities

_MOST_PULSES = 1024
_ONSET_SHARE = 0.2
"""Of the listener's evidence, beside the attack in the sound itself."""
_WEAK = 0.1
_LEAN_NATS = 7.0
"""How much less likely a figure is in the weakest tenth of its places than in a usual one."""
_LEAST_SPREAD = 0.05
_RESTS = 0.075
"""The share of pulses that are left empty even for a drummer who never stops."""
_REST_CHANCE = 0.7
"""About where the partner starts to leave a figure out."""


class RemainingSong(NamedTuple):
    """The song from the visitor's first bar on, with a row for each pulse."""

    music: np.ndarray
    place: np.ndarray
    sounding: np.ndarray
    grade: int

    @classmethod
    def of(cls, song: TrainingData) -> "RemainingSong":
        sheet = beat_features(song.hearing, song.chart.timing)
        first = min(sheet.pulses.touching(song.spans[0]).start, len(sheet.pulses) - 1)
        rows = slice(first, first + _MOST_PULSES)
        place = sheet.pulses.place[rows].astype(int) % BAR_PULSES
        sounding = sheet.audible[rows].max(axis=1)
        return cls(sheet.music(rows), place, sounding, LEVEL_INDEX[song.chart.level])


def onset_lean(ahead: RemainingSong, phrases: Phrases) -> np.ndarray:
    """Return (features, figures) log-odds that favour the visitor's figures on strong onsets.

    Strength is judged against the song's own range, so an even dance track also has weak spots.
    """
    lean = np.zeros((MUSIC_FEATURES, len(FIGURES)), np.float32)
    taught = phrases.lessons.weight > 0
    figures, places = phrases.lessons.figures[taught], phrases.place[taught]
    for figure in set(figures.tolist()) - {EMPTY}:
        column = lean[:, figure]
        column[ATTACKS] = STRUCK[figure] / STRUCK[figure].sum()
        column[ONSETS] = _ONSET_SHARE * column[ATTACKS]
        strength = ahead.music @ column
        played = np.isin(np.arange(BAR_PULSES), places[figures == figure])
        where = ahead.sounding & played[ahead.place]
        weak, usual = np.quantile(strength[where] if where.any() else strength, [_WEAK, 0.5])
        # Where the visitor never played it, not even the strongest onset speaks for it.
        column[PLACES] = -np.where(played, usual, strength.max())
        column *= _LEAN_NATS / max(usual - weak, _LEAST_SPREAD)
    return lean


def rests_lacking(song: FigureProbabilities, taste: np.ndarray) -> np.ndarray:
    """Return (places, figures) log-odds to add to `taste`, so that the weakest pulses are rests."""
    lacking = np.zeros_like(taste)
    for place in np.unique(song.place):
        chances = song.chances[song.place == place] * np.exp(taste[place])
        odds = chances[:, EMPTY] / np.delete(chances, EMPTY, axis=1).sum(axis=1)
        wanted = _REST_CHANCE / (1 - _REST_CHANCE)
        lacking[place, EMPTY] = max(np.log(wanted / np.quantile(odds, 1 - _RESTS)), 0)
    return lacking
