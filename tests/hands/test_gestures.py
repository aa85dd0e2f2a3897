from itertools import pairwise

import pytest

from benchmarks.speed.hands import DEFAULT, SETTINGS, tracked
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.tracker import HandTracker
from inkbeat.simulation.hands import HandPose, pointing_frames

DOWN, UP = HandPose(0.5, 0.5), HandPose(0.5, 0.5, palm_up=True)


def afresh_times_s(frames):
    tracker, times_s = HandTracker(SETTINGS, DEFAULT), []
    for frame in frames:
        tracker.update([frame], frame.time_s)
        if tracker.take_afresh():
            times_s.append(frame.time_s)
    return times_s


def test_one_frame_of_pinch_does_not_break_a_stroke():
    lifted = DOWN._replace(pen_down=False)
    frames = pointing_frames([(0, DOWN), (0.5, lifted), (0.51, DOWN), (1, DOWN)])
    assert all(sample.pen_down for sample in tracked(frames))


def test_a_recorded_pinch_lifts_the_pen_once_and_hardly_moves_the_cursor(recordings):
    samples = tracked(recordings["pinch"])
    states = [sample.pen_down for sample in samples]
    assert states[0] and states[-1]
    assert sum(a != b for a, b in pairwise(states)) == 2
    first, lifted = samples[0], samples[states.index(False)]
    assert abs(first.x - lifted.x) * 24 < 0.3
    assert abs(first.y - lifted.y) * 14 < 0.3
    assert abs(first.depth - lifted.depth) < 0.05


def test_the_pen_stays_down_in_recordings_without_a_pinch_or_without_fingers(recordings):
    names = [name for name in recordings if name.startswith("old-")]
    for name in [*names, "waiting", "wave", "pointing", "scroll-and-swipe", "three-claps"]:
        assert all(sample.pen_down for sample in tracked(recordings[name])), name


def test_a_hand_turned_palm_up_starts_afresh_once_and_leaves_no_ink():
    frames = pointing_frames([(0, DOWN), (1, UP), (8, UP)])
    assert afresh_times_s(frames) == [pytest.approx(1 + SETTINGS.afresh_s, abs=0.02)]
    assert not any(sample.pen_down for sample in tracked(frames) if sample.time_s > 1.01)


def test_two_hands_that_turn_over_ask_once():
    right = pointing_frames([(0, DOWN), (1, UP), (5, UP)])
    left = HandPose(0.1, 0.5, side="left")
    late = pointing_frames([(0, left), (1.3, left._replace(palm_up=True)), (5, left)])
    frames = [SensorFrame(a.time_s, a.hands + b.hands) for a, b in zip(right, late, strict=True)]
    assert len(afresh_times_s(frames)) == 1


@pytest.mark.parametrize(
    "path",
    [
        [(0, UP), (5, UP)],
        [(0, DOWN), (1, UP), (2, DOWN), (5, DOWN)],
        [(0, DOWN), (1, UP._replace(pen_down=False)), (5, UP)],
        [(0, DOWN), *((1 + n, UP._replace(x=0.1 + 0.8 * (n % 2))) for n in range(5))],
    ],
    ids=["seen upside down from the start", "too brief", "pinching", "moving"],
)
def test_nothing_less_deliberate_starts_afresh(path):
    assert afresh_times_s(pointing_frames(path)) == []
