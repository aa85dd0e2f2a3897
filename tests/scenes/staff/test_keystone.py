import pytest

from inkbeat.ui.keystone import SQUARE, Keystone


def test_corners_move_by_mouse_and_by_keys_and_reset(start):
    harness = start("keystone")
    harness.mouse("press", 72, 54, "left")
    harness.mouse("drag", 216, 162, "left")
    harness.mouse("release", 216, 162, "left")
    harness.press("TAB")
    harness.press("SHIFT+LEFT")
    first, second, *_ = harness.services.records.get("keystone", Keystone).value.corners
    assert (*first, *second) == pytest.approx((0.1, 0.1, 0.99, 0))
    assert harness.screenshot().getpixel((5, 5)) == (0, 0, 0)
    harness.press("R")
    assert harness.services.records.get("keystone", Keystone).value.corners == SQUARE
