"""Finding repeated music, by the cosine similarity of pulses."""

from collections.abc import Iterator

import numpy as np

REPEATS = 2

_NEIGHBOURS = (0.1, 0.17, 0.46, 0.17, 0.1)
"""The weights of two pulses and of their neighbours in the similarity of the two."""
REACH_PULSES = 384
"""Over two minutes at most tempos. So a pass costs no more in a long song than in a short one."""
_ROWS_AT_ONCE = 256
_OWN_SIMILARITY, _TEMPERATURE = 0.8, 0.1
"""In a mean over repeats, a pulse itself counts as much as one close repeat."""


def embed(*views: np.ndarray) -> np.ndarray:
    """Return a unit row that describes each pulse, from (pulses, any) views."""
    return _unit(np.hstack([_unit(view - view.mean(axis=0)) for view in views]).astype(np.float32))


def find_repeats(
    embeddings: np.ndarray, place: np.ndarray, rows: range, known: np.ndarray, writing: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each of `rows`, the pulses most like it (-1 for none) and their similarity.

    A pulse qualifies if it is `known`, or is among those `writing` and comes earlier.
    """
    repeats = np.full((len(rows), REPEATS), -1)
    similarity = np.zeros(repeats.shape, np.float32)
    for own, others, scores in _comparisons(embeddings, place, rows):
        lag = own[:, np.newaxis] - others
        scores *= (known[others] & (lag != 0)) | (writing[others] & (lag > 0))
        each, block = np.arange(len(own)), own - rows.start
        for rank in range(REPEATS):
            best = scores.argmax(axis=1)
            similarity[block, rank] = scores[each, best].clip(0)
            repeats[block, rank] = np.where(scores[each, best] > 0, others[best], -1)
            scores[each, best] = 0
    return repeats, similarity


def mean_over_repeats(embeddings: np.ndarray, place: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the mean of (pulses, any) `values` over each pulse and those that sound like it."""
    means = np.empty_like(values)
    for own, others, scores in _comparisons(embeddings, place, range(len(embeddings))):
        scores[np.arange(len(own)), own - others[0]] = _OWN_SIMILARITY
        weights = np.exp(scores / _TEMPERATURE)
        means[own] = weights @ values[others] / weights.sum(axis=1, keepdims=True)
    return means


def _comparisons(
    embeddings: np.ndarray, place: np.ndarray, rows: range
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield some of `rows`, the pulses within their reach, and the similarity of each pair.

    Pulses at different places in the bar count as opposites.
    """
    for done in range(0, len(rows), _ROWS_AT_ONCE):
        own = np.array(rows[done : done + _ROWS_AT_ONCE])
        others = np.arange(max(own[0] - REACH_PULSES, 0), min(own[-1] + REACH_PULSES, len(place)))
        same_place = place[own, np.newaxis] % 4 == place[others] % 4
        scores = _similarity(embeddings, own, others)
        yield own, others, np.where(same_place, scores, np.float32(-1))


def _similarity(embeddings: np.ndarray, these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """Compare each of one run of pulses with each of another."""
    reach = len(_NEIGHBOURS) // 2
    ours, theirs = (
        embeddings.take(np.arange(run[0] - reach, run[-1] + reach + 1), axis=0, mode="wrap")
        for run in (these, those)
    )
    singly = ours @ theirs.T
    scores = np.zeros((len(these), len(those)), np.float32)
    for at, share in enumerate(_NEIGHBOURS):
        scores += share * singly[at : at + len(these), at : at + len(those)]
    return scores


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
