import random

import pytest

from inkbeat.chart.judging.lateness import Lateness, errors_from_beat


def errors(late_ms, spread_ms, count, seed=0):
    rng = random.Random(seed)
    return [rng.gauss(late_ms, spread_ms) for _ in range(count)]


@pytest.mark.parametrize("late_ms", [-80, 0, 60, 250, 320])
def test_taps_give_their_lateness_even_half_a_beat_late(late_ms):
    taps_ms = [500 * beat + error for beat, error in enumerate(errors(late_ms, 20, 32))]
    found = Lateness.of(errors_from_beat([*taps_ms, 1234, 5111], 500))
    assert found.median_ms == pytest.approx(late_ms, abs=10)
    assert found.spread_ms < 35


def test_only_a_steady_lateness_over_enough_hits_is_off_centre():
    assert Lateness.of(errors(30, 20, 60)).is_off_centre
    assert not Lateness.of(errors(30, 20, 10)).is_off_centre
    assert not Lateness.of([]).is_off_centre
    assert sum(Lateness.of(errors(0, 50, 50, seed)).is_off_centre for seed in range(200)) <= 4
