import pytest

from inkbeat.screens.keystone import SQUARE, Keystone


def test_corners_move_by_mouse_and_by_keys_and_reset(start):
    rig = start("keystone")
    rig.mouse("press", 72, 54, "left")
    rig.mouse("drag", 216, 162, "left")
    rig.mouse("release", 216, 162, "left")
    rig.press("TAB")
    rig.press("SHIFT+LEFT")
    first, second, *_ = rig.services.records.get("keystone", Keystone).value.corners
    assert (*first, *second) == pytest.approx((0.1, 0.1, 0.99, 0))
    assert rig.screenshot().getpixel((5, 5)) == (0, 0, 0)
    rig.press("R")
    assert rig.services.records.get("keystone", Keystone).value.corners == SQUARE
