import math
import random

import pytest

from benchmarks.speed.hands import DEFAULT, SMALL
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.guided_calibration import CalibrationRefusal, CalibrationStep, GuidedCalibration
from inkbeat.hands.vectors import towards
from inkbeat.simulation.hands import HandPose, posed_hand, shifted

DEPTHS = {CalibrationStep.NEAR: 0.0, CalibrationStep.FAR: 1.0}


def turned(box, *, tilt=0.0, reverse=False):
    cos, sin, flip = math.cos(math.radians(tilt)), math.sin(math.radians(tilt)), 1 - 2 * reverse
    return HandCalibration(
        **{
            name: (flip * x, cos * y - sin * z, flip * (sin * y + cos * z))
            for name, (x, y, z) in box.model_dump(exclude={"version"}).items()
        }
    )


def calibrate(box=DEFAULT, **mistakes):
    """Point with tremor at each target in `box`, or at the (x, y, depth) given for that step."""
    guided, rng, now_s, at = GuidedCalibration(), random.Random(1), 0.0, (0.5, 0.5, 0.5)
    while guided.target:
        wanted = mistakes.get(guided.step.value, (*guided.target, DEPTHS.get(guided.step, 0.5)))
        at = towards(at, wanted, 0.06)
        tremor = tuple(rng.gauss(0, 1.2) for _ in range(3))
        now_s += 1 / 60
        guided.update([shifted(posed_hand(HandPose(*at), box), tremor)], now_s)
    return guided, now_s


@pytest.mark.parametrize(
    "box",
    [DEFAULT, SMALL, turned(DEFAULT, tilt=35), turned(SMALL, tilt=-20, reverse=True)],
    ids=["plain", "15 cm", "tilted", "reversed, tilted and 15 cm"],
)
def test_it_finds_the_box_that_the_hand_points_in_within_half_a_minute(box):
    guided, seconds = calibrate(box)
    assert (guided.step, guided.refusal) == (CalibrationStep.DONE, None)
    assert seconds < 30
    assert guided.error_panels < 0.2
    for place in [(0, 0, 0), (1, 1, 1), (0.3, 0.8, 0.5)]:
        assert guided.result.to_picture(box.to_sensor(*place)) == pytest.approx(place, abs=0.015)


def test_the_fourth_point_shows_its_error():
    guided, _ = calibrate(check=(20.5 / 24, 12.5 / 14, 0.5))
    assert guided.step is CalibrationStep.DONE
    assert guided.error_panels == pytest.approx(2, abs=0.1)
    assert guided.error_mm == pytest.approx(2 * 320 / 24, abs=1.5)
    assert guided.checked_at == pytest.approx((20.5 / 24, 12.5 / 14), abs=0.01)


def test_a_slanting_push_changes_depth_without_moving_the_cursor():
    near, far = (0.5, 0.7, 0), (0.5, 0.3, 1)
    guided, _ = calibrate(near=near, far=far)
    for place, depth in [(near, 0), (far, 1)]:
        found = guided.result.to_picture(DEFAULT.to_sensor(*place))
        assert found == pytest.approx((0.5, 0.5, depth), abs=0.01)


@pytest.mark.parametrize(
    ("mistakes", "refusal"),
    [
        ({"top_right": (0.2, 0.1, 0.5)}, CalibrationRefusal.TOO_CLOSE),
        ({"top_right": (0.07, 0.11, 0.5)}, CalibrationRefusal.TOO_CLOSE),
        ({"top_right": (5, 0.1, 0.5)}, CalibrationRefusal.TOO_FAR),
        ({"bottom_left": (0.5, 0.15, 0.5)}, CalibrationRefusal.COLLINEAR),
        ({"check": (0.5, 0.5, 0.5)}, CalibrationRefusal.CHECK_MISSED),
        ({"far": (0.5, 0.5, 0.2)}, CalibrationRefusal.TOO_SHALLOW),
        ({"far": (0.5, 0.5, 0.0)}, CalibrationRefusal.TOO_SHALLOW),
        ({"far": (1.0, 0.5, 0.3)}, CalibrationRefusal.TOO_SHALLOW),
    ],
)
def test_bad_points_are_refused_with_the_reason_and_give_no_calibration(mistakes, refusal):
    guided, _ = calibrate(**mistakes)
    assert (guided.step, guided.refusal, guided.result) == (CalibrationStep.REFUSED, refusal, None)
    guided.restart()
    assert (guided.step, guided.refusal) == (CalibrationStep.TOP_LEFT, None)


def test_a_moving_hand_gives_no_point_and_it_gives_up_in_the_end():
    guided = GuidedCalibration()
    for frame in range(31 * 30):
        guided.update([posed_hand(HandPose(0.5 + 0.3 * math.sin(frame / 10), 0.5))], frame / 30)
        assert guided.step in (CalibrationStep.TOP_LEFT, CalibrationStep.REFUSED)
    assert guided.refusal is CalibrationRefusal.TIMED_OUT
