import pytest

from inkbeat.hands.calibration import Calibration
from inkbeat.hands.guided import Refusal, Step
from inkbeat.screens.rig import open_rig


def hold(rig, x, y, **pose):
    step = rig.scene.guide.step
    rig.point(x, y, **pose)
    rig.wait_until(lambda: rig.scene.guide.step is not step, 5)


def test_a_short_reach_is_calibrated_without_keys_and_kept_across_a_restart(home):
    with open_rig(home, scene="calibrate", size_px=(640, 480)) as rig:
        for x, y in ((0.3, 0.3), (0.7, 0.3), (0.3, 0.7), (0.7, 0.7)):
            hold(rig, x, y)
        for depth in (0.1, 0.9):
            hold(rig, 0.5, 0.5, depth=depth)
        assert rig.scene.guide.step is Step.DONE
        assert rig.scene.age_s < 60
        rig.screenshot()
    with open_rig(home, scene="sensor", size_px=(640, 480)) as rig:
        rig.point(0.3, 0.3, 1)
        assert rig.context.pointers[0][1:3] == pytest.approx((1.5 / 24, 1.5 / 14), abs=0.01)
        rig.screenshot()


def test_points_in_a_line_are_refused_and_the_guide_starts_over(start):
    rig = start("calibrate")
    for x in (0.1, 0.9, 0.5):
        hold(rig, x, 0.5)
    assert rig.scene.guide.refusal is Refusal.COLLINEAR
    assert rig.services.records.get("hand-calibration", Calibration).value is None
    rig.screenshot()
    rig.wait(6.5)
    assert rig.scene.guide.step is Step.TOP_LEFT
