import math
import random

import pytest

from benchmarks.speed.hands import tracked
from inkbeat.hands.frames import FingerJoints, SensorFrame, sensed_hand
from inkbeat.hands.stabilising import FingertipStabiliser
from inkbeat.hands.vectors import moved, towards

KNUCKLE = (-20, 205, -25)
STRAIGHT, THUMB = (-20, 200, -100), (-70, 190, -20)


def hand(tip_mm=STRAIGHT, thumb_mm=THUMB, pinch=0.0, grab=0.0, step_mm=(0, 0, 0)):
    return sensed_hand(
        id=1,
        side="right",
        palm_mm=moved((0, 200, 0), step_mm),
        direction=(0, 0, -1),
        normal=(0, -1, 0),
        pinch=pinch,
        grab=grab,
        fingers=FingerJoints(*(moved(point, step_mm) for point in (KNUCKLE, tip_mm, thumb_mm))),
    )


def closing(tip_mm, thumb_mm, pinch, grab):
    shares = [n / 30 for n in range(31)] + [1] * 10
    return [
        hand(towards(STRAIGHT, tip_mm, s), towards(THUMB, thumb_mm, s), s * pinch, s * grab)
        for s in shares
    ]


def pointers(hands):
    scripted = [each._replace(is_scripted=True) for each in [hands[0]] * 20 + hands]
    return tracked([SensorFrame(n / 100, (each,)) for n, each in enumerate(scripted)])


def aimed(frames):
    """Each frame's first hand, and the point that it means."""
    first = frames[0].hands[0]
    aim = FingertipStabiliser(first, frames[0].time_s)
    return [(h, aim.update(h, t)) for t, hands, _ in frames for h in hands if h.id == first.id]


PINCH = closing((-25, 160, -65), (-28, 155, -60), 1, 0)
FIST = closing((-20, 180, -10), (-15, 170, -30), 0.4, 1)


def test_the_finger_alone_moves_the_cursor():
    turns = [n / 100 for n in range(41)] + [0.4] * 30
    tips = [moved(KNUCKLE, (math.sin(turn), 0, -math.cos(turn)), 75) for turn in turns]
    samples = pointers([hand(tip_mm) for tip_mm in tips])
    assert 320 * (samples[-1].x - samples[0].x) == pytest.approx(75 * math.sin(0.4), abs=2)


@pytest.mark.parametrize("hands", [PINCH, FIST], ids=["pinch", "fist"])
def test_closing_and_opening_lift_and_lower_the_pen_in_place(hands):
    samples = pointers(hands + hands[::-1])
    assert [samples[n].pen_down for n in (0, -len(hands), -1)] == [True, False, True]
    assert all(s[1:4] == pytest.approx(samples[0][1:4], abs=0.005) for s in samples)


def test_a_pointing_finger_draws_whatever_the_other_fingers_do():
    assert pointers([hand(thumb_mm=(-10, 170, -30), pinch=1, grab=0.9)])[-1].pen_down


def test_a_hand_that_came_in_closed_is_soon_followed_by_its_fingertip():
    hands = FIST[::-1] + [hand(step_mm=(2 * n, 0, 0)) for n in range(50)]
    last, point_mm = aimed([SensorFrame(n / 100, (each,)) for n, each in enumerate(hands)])[-1]
    assert math.dist(point_mm, last.tip_mm) < 35


@pytest.mark.parametrize("noise_mm", [0.2, 0.7, 1.6])
def test_jitter_of_the_finger_does_not_carry_a_resting_cursor_off(noise_mm):
    rng = random.Random(0)

    def shaken(point_mm):
        return tuple(rng.gauss(axis, noise_mm / math.sqrt(3)) for axis in point_mm)

    samples = pointers([hand(shaken(STRAIGHT), shaken(THUMB)) for _ in range(1000)])
    _, xs, ys, *_ = zip(*samples, strict=True)
    assert max(24 * (max(xs) - min(xs)), 14 * (max(ys) - min(ys))) < 0.3


def test_in_recordings_of_an_open_hand_the_point_is_the_fingertip(recordings):
    for name in ("finger-tap", "pointing", "wave", "alternating-strokes", "three-claps"):
        assert max(math.dist(h.tip_mm, point) for h, point in aimed(recordings[name])) < 8, name
