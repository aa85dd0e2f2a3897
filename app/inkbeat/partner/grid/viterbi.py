"""Choosing between rival explanations of a song, changing from one to another only at a price."""

from typing import NamedTuple

import numpy as np


class ViterbiRun(NamedTuple):
    choice: int
    start: int
    end: int


def best_runs(scores: np.ndarray, price: float | np.ndarray) -> list[ViterbiRun]:
    """Return the runs that collect the most of `scores` (steps, choices), by Viterbi search.

    `price` is that of a change, at every step or at each.
    """
    prices = np.broadcast_to(price, len(scores)).tolist()
    totals = np.zeros(scores.shape[1])
    leaders = np.zeros(len(scores), np.intp)
    changed = np.zeros(scores.shape, bool)
    for step, row in enumerate(scores):
        leaders[step] = totals.argmax()
        after_change = totals[leaders[step]] - prices[step]
        changed[step] = totals < after_change
        totals = np.maximum(totals, after_change) + row
    runs = []
    choice, end = int(totals.argmax()), len(scores)
    for step in range(len(scores) - 1, 0, -1):
        if changed[step, choice]:
            runs.append(ViterbiRun(choice, step, end))
            choice, end = int(leaders[step]), step
    return [ViterbiRun(choice, 0, end), *reversed(runs)]
