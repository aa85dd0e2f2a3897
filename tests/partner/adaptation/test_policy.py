import pytest

from inkbeat.partner.adaptation.policy import RetrainingPolicy


def calls(strategy, counts):
    policy = RetrainingPolicy(strategy, 100)
    return [count for count in counts if policy.calls_for_retraining(count)]


def test_it_retrains_each_time_that_m_exceeds_delta_times_k():
    assert calls("threshold", range(1, 350)) == [101, 201, 301]


def test_several_thresholds_passed_at_once_are_one_retraining():
    assert calls("threshold", [350, 360, 400, 401]) == [350, 401]


def test_a_threshold_that_was_undone_can_be_crossed_again():
    assert calls("threshold", [150, 120, 20, 100, 110]) == [150, 110]


def test_naive_retrains_on_every_change_and_none_on_none():
    assert calls("naive", [1, 2, 2, 1]) == [1, 2, 2, 1]
    assert calls("none", [1, 5000]) == []


@pytest.mark.parametrize(("instances", "progress"), [(0, 0), (50, 0.5), (100, 1), (125, 0.25)])
def test_progress_runs_toward_the_next_threshold(instances, progress):
    assert RetrainingPolicy("threshold", 100, instances).progress == pytest.approx(progress)
