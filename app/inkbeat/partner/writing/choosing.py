"""From the writer's odds to one figure for each pulse.

Sampling freely strays from the music, and taking the likeliest figure loses most of the notes.
So a rhythm is scored by how many of its notes a mapper would probably also write, plus, with
more variety, by its own likelihood and by chance. Its colours are then sampled.
"""

from collections.abc import Sequence

import numpy as np

from inkbeat.partner.writing.figures import RHYTHM_OF, RHYTHMS, STRUCK, TICKS
from inkbeat.partner.writing.room import Room

_WORTH_WRITING = 0.38
"""The chance above which a note helps F1: about half of the F1 itself."""
_BY_EAR = 0.5
"""The share of a note's chance that comes from the music alone, which cannot drift."""
_AGREEMENT = 10.0
_COLOUR_HEAT = 0.7
_DEBT_PULL, _DEBT_KEPT = 0.03, 0.95
"""Notes that the odds called for but were not written lower the bar for the next ones."""
_DENSITY_TILT = 2.0
_RULED_OUT = np.float32(-1e4)

_NOTES = STRUCK.sum(axis=1)
_RHYTHM_NOTES = RHYTHMS.sum(axis=1)
_IS_RHYTHM = (RHYTHM_OF[:, np.newaxis] == np.arange(len(RHYTHMS))).astype(np.float32)
_OTHER_RHYTHMS = _RULED_OUT * (1 - _IS_RHYTHM.T)
_FIRST_TICK = np.where(RHYTHMS > 0, TICKS, np.inf).min(axis=1)
_LAST_TICK = np.where(RHYTHMS > 0, TICKS, -np.inf).max(axis=1)


class Chooser:
    """Chooses for several charts at once. `by_ear` is (charts, pulses, figures) of log-odds."""

    def __init__(
        self,
        by_ear: np.ndarray,
        rooms: Sequence[Room],
        start_ms: np.ndarray,
        length_ms: np.ndarray,
        generators: Sequence[np.random.Generator],
        *,
        variety: float,
        density: float,
    ) -> None:
        allowed = np.stack([room.allowed for room in rooms], axis=1)
        tilt = np.float32(_DENSITY_TILT * np.log(density)) * _NOTES
        self._bias = np.where(allowed, tilt, _RULED_OUT)
        self._by_ear = _BY_EAR * _softmax(by_ear.swapaxes(0, 1) + self._bias) @ STRUCK
        self._variety = variety
        self._rhythm_bias = np.where(allowed @ _IS_RHYTHM > 0, 0, _RULED_OUT)
        self._rhythm_bias += variety**2 * _luck(generators, len(start_ms), len(RHYTHMS))
        self._colour_luck = _COLOUR_HEAT * _luck(generators, len(start_ms), len(RHYTHM_OF))

        self._first_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _FIRST_TICK
        self._last_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _LAST_TICK
        self._gap_ms = np.stack([room.gap_ms for room in rooms], axis=1)[..., np.newaxis]
        self._latest_ms = np.full((len(rooms), 1), -np.inf)
        self._debt = np.zeros((len(rooms), 1), np.float32)

    def choose(self, step: int, odds: np.ndarray) -> np.ndarray:
        """Return a figure for each chart, given its (charts, figures) log-odds. Call in order."""
        odds = odds + self._bias[step]
        rhythms = _softmax(odds) @ _IS_RHYTHM
        chance = self._by_ear[step] + (1 - _BY_EAR) * (rhythms @ RHYTHMS)
        worth = (chance - (_WORTH_WRITING - _DEBT_PULL * self._debt)) @ RHYTHMS.T
        score = (1 - self._variety) * _AGREEMENT * worth + self._variety * np.log(rhythms + 1e-9)
        crowded = self._first_ms[step] < self._latest_ms + self._gap_ms[step]
        rhythm = (score + self._rhythm_bias[step] + crowded * (_RULED_OUT / 2)).argmax(axis=1)

        self._latest_ms = np.maximum(self._latest_ms, self._last_ms[step, rhythm, np.newaxis])
        owed = chance.sum(axis=1) - _RHYTHM_NOTES[rhythm]
        self._debt = _DEBT_KEPT * self._debt + owed[:, np.newaxis]
        return (odds + self._colour_luck[step] + _OTHER_RHYTHMS[rhythm]).argmax(axis=1)


def _softmax(odds: np.ndarray) -> np.ndarray:
    weights = np.exp(np.maximum(odds - odds.max(axis=-1, keepdims=True), -60))
    return weights / weights.sum(axis=-1, keepdims=True)


def _luck(generators: Sequence[np.random.Generator], pulses: int, options: int) -> np.ndarray:
    """Return Gumbel noise: the greatest of log-odds plus such noise is a sample from them."""
    draws = [each.standard_exponential((pulses, options), np.float32) for each in generators]
    return -np.log(np.stack(draws, axis=1) + 1e-20)
