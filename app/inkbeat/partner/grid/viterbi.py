"""Viterbi search for the best choice at each step, when changing the choice has a cost."""

from typing import NamedTuple

import numpy as np


class ViterbiRun(NamedTuple):
    """The steps from `start` up to `end`, over which one choice holds."""

    choice: int
    start: int
    end: int


def best_runs(scores: np.ndarray, cost: float | np.ndarray) -> list[ViterbiRun]:
    """Return the runs that collect the most of `scores`, which is (steps, choices).

    `cost` is that of a change: one for every step, or one for each.
    """
    costs = np.broadcast_to(cost, len(scores)).tolist()
    totals = np.zeros(scores.shape[1])
    leaders = np.zeros(len(scores), np.intp)
    changed = np.zeros(scores.shape, bool)
    for step, row in enumerate(scores):
        leaders[step] = totals.argmax()
        after_change = totals[leaders[step]] - costs[step]
        changed[step] = totals < after_change
        totals = np.maximum(totals, after_change) + row
    runs = []
    choice, end = int(totals.argmax()), len(scores)
    for step in range(len(scores) - 1, 0, -1):
        if changed[step, choice]:
            runs.append(ViterbiRun(choice, step, end))
            choice, end = int(leaders[step]), step
    return [ViterbiRun(choice, 0, end), *reversed(runs)]
