"""Finding where the music of a pulse has been heard before."""

from collections.abc import Iterator

import numpy as np

ECHOES = 2

_NEIGHBOURS = (0.1, 0.17, 0.46, 0.17, 0.1)
"""The shares that two pulses and their neighbours have in how alike the two are."""
REACH_PULSES = 384
"""Over two minutes at most tempos. So a pass costs no more in a long song than in a short one."""
_ROWS_AT_ONCE = 256
_OWN_LIKENESS, _LIKENESS_SPREAD = 0.8, 0.1
"""In a mean over repeats, a pulse itself counts as much as one close repeat."""


def fingerprints(*views: np.ndarray) -> np.ndarray:
    """Return a unit row that describes each pulse, from (pulses, any) views."""
    return _unit(np.hstack([_unit(view - view.mean(axis=0)) for view in views]).astype(np.float32))


def find_echoes(
    prints: np.ndarray, place: np.ndarray, rows: range, known: np.ndarray, writing: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each of `rows`, the pulses most like it (-1 for none) and their likeness.

    A pulse qualifies if it is `known`, or is among those `writing` and comes earlier.
    """
    echoes, likeness = np.full((len(rows), ECHOES), -1), np.zeros((len(rows), ECHOES), np.float32)
    for own, others, alike in _comparisons(prints, place, rows):
        lag = own[:, np.newaxis] - others
        alike *= (known[others] & (lag != 0)) | (writing[others] & (lag > 0))
        each, block = np.arange(len(own)), own - rows.start
        for rank in range(ECHOES):
            best = alike.argmax(axis=1)
            likeness[block, rank] = alike[each, best].clip(0)
            echoes[block, rank] = np.where(alike[each, best] > 0, others[best], -1)
            alike[each, best] = 0
    return echoes, likeness


def mean_over_repeats(prints: np.ndarray, place: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the mean of (pulses, any) `values` over each pulse and those that sound like it."""
    means = np.empty_like(values)
    for own, others, alike in _comparisons(prints, place, range(len(prints))):
        alike[np.arange(len(own)), own - others[0]] = _OWN_LIKENESS
        weights = np.exp(alike / _LIKENESS_SPREAD)
        means[own] = weights @ values[others] / weights.sum(axis=1, keepdims=True)
    return means


def _comparisons(
    prints: np.ndarray, place: np.ndarray, rows: range
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield some of `rows`, the pulses within their reach, and how alike each two are.

    Pulses at different places in the bar count as opposites.
    """
    for done in range(0, len(rows), _ROWS_AT_ONCE):
        own = np.array(rows[done : done + _ROWS_AT_ONCE])
        others = np.arange(max(own[0] - REACH_PULSES, 0), min(own[-1] + REACH_PULSES, len(prints)))
        same_place = place[own, np.newaxis] % 4 == place[others] % 4
        yield own, others, np.where(same_place, _likeness(prints, own, others), np.float32(-1))


def _likeness(prints: np.ndarray, these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """Compare each of one run of pulses with each of another."""
    reach = len(_NEIGHBOURS) // 2
    ours, theirs = (
        prints.take(np.arange(run[0] - reach, run[-1] + reach + 1), axis=0, mode="wrap")
        for run in (these, those)
    )
    singly = ours @ theirs.T
    alike = np.zeros((len(these), len(those)), np.float32)
    for at, share in enumerate(_NEIGHBOURS):
        alike += share * singly[at : at + len(these), at : at + len(those)]
    return alike


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
