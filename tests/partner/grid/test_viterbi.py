import numpy as np

from inkbeat.partner.grid.viterbi import ViterbiRun, best_runs

SCORES = np.array([[1, 0]] * 5 + [[0, 1]] * 3 + [[1, 0]] * 5, float)


def test_a_change_is_made_when_it_pays():
    assert best_runs(SCORES, 1) == [ViterbiRun(0, 0, 5), ViterbiRun(1, 5, 8), ViterbiRun(0, 8, 13)]


def test_a_change_that_costs_more_than_it_gains_is_not_made():
    assert best_runs(SCORES, 2) == [ViterbiRun(0, 0, 13)]


def test_a_change_is_made_where_it_is_cheap():
    costs = np.full(len(SCORES), 9.0)
    costs[[5, 9]] = 0
    assert best_runs(SCORES, costs) == [
        ViterbiRun(0, 0, 5),
        ViterbiRun(1, 5, 9),
        ViterbiRun(0, 9, 13),
    ]
