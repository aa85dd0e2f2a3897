"""The tastes that the adaptive agent tells apart: none, one favourite, or two distant ones."""

from itertools import combinations

import numpy as np

from inkbeat.canvas.agents.agent import UNIFORM, Floats
from inkbeat.canvas.grid import COLOURS

_SINGLES = [(colour, colour) for colour in range(COLOURS)]
_PAIRS = [pair for pair in combinations(range(COLOURS), 2) if pair[1] - pair[0] >= 3]
_FAVOURITES = np.array(_SINGLES + _PAIRS)
_SHARPNESS = 2.5
"""Each step away from a favourite makes a colour e^2.5 (12) times less likely to be chosen."""

# Every table has one row for each taste, and the last row is the visitor who ignores colour.
_STEPS_AWAY = np.abs(_FAVOURITES[:, :, None] - np.arange(COLOURS)).min(axis=1)
APPEAL: Floats = np.vstack([np.exp(-_SHARPNESS * _STEPS_AWAY), np.ones(COLOURS)])
"""An attentive visitor chooses among the offered colours in proportion to this."""
LIKED: Floats = np.vstack([_STEPS_AWAY <= 1, np.zeros(COLOURS)])
"""1 where a colour is within one step of a favourite."""
_BLEND = np.vstack([np.choose(np.minimum(_STEPS_AWAY, 2), [1.2, 1.0, 0.0]), UNIFORM])
PALETTES: Floats = _BLEND / _BLEND.sum(axis=1, keepdims=True)
"""The share of the proposals that each colour should get, for each taste."""


def prior(shared_taste: Floats) -> Floats:
    """Return how likely each taste is in a newcomer, given what earlier visitors liked."""
    bias = (0.5 * UNIFORM + 0.5 * shared_taste)[_FAVOURITES].mean(axis=1)
    singles, pairs = bias[:COLOURS], bias[COLOURS:]
    return np.concatenate([0.45 * singles / singles.sum(), 0.2 * pairs / pairs.sum(), [0.35]])
