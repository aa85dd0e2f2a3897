import pytest

from benchmarks.speed.hands import (
    DEFAULT,
    SMALL,
    jittering,
    lags_ms,
    swaying,
    tracked,
    unsmoothed,
    wander_panels,
)
from inkbeat.simulation.hands import HandPose, pointing_frames


@pytest.mark.parametrize("tremor", [swaying, jittering])
def test_two_millimetres_of_tremor_stay_well_inside_the_hysteresis_on_a_small_reach(tremor):
    assert wander_panels(tremor, SMALL, range(6)) < 0.15
    assert wander_panels(tremor, SMALL, range(1), unsmoothed) > 0.3


def test_a_300_mm_s_stroke_lags_by_at_most_20_ms_from_its_first_frame():
    assert 0 < max(lags_ms(300)) <= 20


@pytest.mark.parametrize("seconds", [0.2, 1, 8])
def test_the_cursor_settles_where_the_hand_stops_without_overshoot(seconds):
    start, end = HandPose(0.2, 0.5), HandPose(0.7, 0.5)
    samples = tracked(pointing_frames([(0, start), (1, start), (1 + seconds, end), (11, end)]))
    assert max(sample.x for sample in samples) <= 0.7
    assert (0.7 - samples[-1].x) * DEFAULT.right_mm[0] < 1.1
