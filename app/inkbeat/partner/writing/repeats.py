"""Finding where the music of a pulse has been heard before."""

import numpy as np

ECHOES = 2

_NEIGHBOURS = {-2: 0.6, -1: 0.8, 0: 1.3, 1: 0.8, 2: 0.6}
REACH_PULSES = 768
"""About five minutes, which keeps the search linear in the length of a song."""
_ROWS_AT_ONCE = 256


def fingerprints(*views: np.ndarray) -> np.ndarray:
    """Return unit rows that describe each pulse with its neighbours, from (pulses, any) views."""
    own = np.hstack([_unit(view - view.mean(axis=0)) for view in views]).astype(np.float32)
    return _unit(np.hstack([np.roll(own, -at, 0) * weight for at, weight in _NEIGHBOURS.items()]))


def find_echoes(
    prints: np.ndarray, place: np.ndarray, rows: range, known: np.ndarray, writing: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each of `rows`, the pulses most like it (-1 for none) and their likeness.

    A pulse qualifies if it is `known`, or is among those `writing` and comes earlier.
    """
    echoes, likeness = np.full((len(rows), ECHOES), -1), np.zeros((len(rows), ECHOES), np.float32)
    for done in range(0, len(rows), _ROWS_AT_ONCE):
        own = np.array(rows[done : done + _ROWS_AT_ONCE])
        near = slice(max(own[0] - REACH_PULSES, 0), own[-1] + REACH_PULSES)
        others = np.arange(len(prints))[near]
        lag = own[:, np.newaxis] - others
        usable = (known[near] & (lag != 0)) | (writing[near] & (lag > 0))
        usable &= place[own, np.newaxis] % 4 == place[near] % 4
        alike = np.where(usable, prints[own] @ prints[near].T, 0)
        each, block = np.arange(len(own)), slice(done, done + len(own))
        for rank in range(ECHOES):
            best = alike.argmax(axis=1)
            likeness[block, rank] = alike[each, best].clip(0)
            echoes[block, rank] = np.where(alike[each, best] > 0, others[best], -1)
            alike[each, best] = 0
    return echoes, likeness


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
