import pytest

from benchmarks.speed.hands import DEFAULT, SETTINGS
from inkbeat.hands.sources import SensorStatus
from inkbeat.hands.tracker import HandTracker
from inkbeat.simulation.hands import HandPose, SyntheticSource, pointing_frames


def test_a_held_pose_becomes_a_pointer_and_a_fault_takes_it_away():
    source, tracker = SyntheticSource(), HandTracker(SETTINGS, DEFAULT)
    source.poses = [HandPose(0.2, 0.7)]
    for frame in range(10):
        tracker.update(source.poll(frame / 60), frame / 60)
    assert tracker.pointers[0][1:3] == pytest.approx((0.2, 0.7))
    source.status = SensorStatus.SILENT
    assert source.poll(1) == []


def test_queued_frames_are_served_once_when_their_times_come():
    frames = pointing_frames([(5, HandPose(0, 0)), (6, HandPose(1, 1))])
    source = SyntheticSource()
    source.play(frames)
    assert source.poll(4) == []
    assert source.poll(5.5) + source.poll(7) == frames
    assert not source.is_playing
