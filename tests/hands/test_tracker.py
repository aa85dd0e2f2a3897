import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.speed.hands import DEFAULT, SETTINGS, tracked
from inkbeat.hands.frames import Hand, SensorFrame
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.tracker import HandTracker
from inkbeat.simulation.hands import HandPose, pointing_frames, posed_hand, shifted, with_noise

STROKE = pointing_frames([(0, HandPose(0.1, 0.5)), (2, HandPose(0.9, 0.5))])


def edited(frames, start_s, end_s, change):
    return [
        SensorFrame(t, change(hands) if start_s <= t < end_s else hands) for t, hands, _ in frames
    ]


def ids(samples):
    return list(dict.fromkeys(sample.id for sample in samples))


def steps(samples):
    """Each pair of successive samples that a canvas would join."""
    for id in ids(samples):
        yield from pairwise(sample for sample in samples if sample.id == id)


def test_a_pointer_is_where_the_hand_points_with_the_pen_down():
    pose = HandPose(0.25, 0.75, depth=0.4)
    tracker = HandTracker(SETTINGS, DEFAULT)
    samples = tracker.update(pointing_frames([(0, pose), (0.3, pose)]), 0.3)
    assert tracker.pointers == samples[-1:]
    assert samples[-1][1:6] == pytest.approx((0.25, 0.75, 0.4, True, 0))
    assert tracker.hands == [posed_hand(pose)]


def test_positions_are_clamped_and_the_edge_rises_toward_the_limit_of_range():
    samples = tracked(pointing_frames([(0, HandPose(0.5, 0.5)), (3, HandPose(2.5, 0.5))]))
    edges = [sample.edge for sample in samples]
    assert edges == sorted(edges)
    assert (edges[0], edges[-1], samples[-1].x) == (0, 1, 1)


@pytest.mark.parametrize("new_id", [1, 9])
def test_a_dropout_of_200_ms_keeps_the_stroke_whatever_the_sensor_calls_the_hand(new_id):
    frames = edited(STROKE, 1, 1.2, lambda hands: ())
    frames = edited(frames, 1.2, 3, lambda hands: (hands[0]._replace(id=new_id),))
    tracker = HandTracker(SETTINGS, DEFAULT)
    for frame in frames:
        tracker.update([frame], frame.time_s + 0.02)
        assert frame.time_s < 0.1 or ids(tracker.pointers) == [1]


def test_a_hand_that_returns_after_an_absence_starts_anew_where_it_is():
    samples = tracked(edited(STROKE, 1, 1.5, lambda hands: ()))
    first = next(sample for sample in samples if sample.id == 2)
    assert first.x == pytest.approx(0.1 + 0.4 * first.time_s, abs=0.02)


def test_hands_leave_when_frames_stop():
    tracker = HandTracker(SETTINGS, DEFAULT)
    tracker.update(STROKE, 2)
    tracker.update([], 2.3)
    assert tracker.pointers == tracker.hands == []


def test_a_second_hand_never_steals_the_lead_even_during_a_dropout():
    other = posed_hand(HandPose(0.5, 0.1, side="left"))
    frames = edited(STROKE, 0.5, 3, lambda hands: (other, *hands))
    tracker = HandTracker(SETTINGS, DEFAULT)
    for frame in edited(frames, 1, 1.19, lambda hands: (other,))[20:]:
        tracker.update([frame], frame.time_s)
        assert all(pointer.y == pytest.approx(0.5) for pointer in tracker.pointers[:1])
    assert [hand.side for hand in tracker.hands] == ["right", "left"]


@pytest.mark.parametrize("offset_mm", [math.nan, math.inf, 1e9, 120])
def test_wild_frames_are_passed_over(offset_mm):
    samples = tracked(edited(STROKE, 1, 1.03, lambda h: (shifted(h[0], (0, offset_mm, 0)),)))
    assert ids(samples) == [1]
    assert [sample.y for sample in samples] == pytest.approx([0.5] * len(samples))


def test_a_lasting_jump_draws_no_line_and_keeps_the_lead():
    other = posed_hand(HandPose(0.1, 0.9, side="left"))
    frames = edited(STROKE, 1, 3, lambda hands: (shifted(hands[0], (0, 80, 0)),))
    tracker = HandTracker(SETTINGS, DEFAULT)
    samples = tracker.update(edited(frames, 0.5, 3, lambda hands: (*hands, other)), 2)
    assert all(abs(a.y - b.y) < 0.01 for a, b in steps(samples))
    assert [hand.side for hand in tracker.hands] == ["right", "left"]


def test_brief_flickering_and_doubled_hands_never_count():
    phantom = posed_hand(HandPose(0.5, 0.05, side="left"))
    brief = edited(STROKE, 1, 1.15, lambda hands: (*hands, phantom))
    flickering = [
        f if n % 3 else f._replace(hands=(*f.hands, phantom)) for n, f in enumerate(STROKE)
    ]
    doubled = edited(STROKE, 1, 3, lambda h: (*h, shifted(h[0], (0, 30, 0))._replace(id=7)))
    for frames in (brief, flickering, doubled):
        assert ids(tracked(frames)) == [1]


@pytest.mark.parametrize("hidden_s", [0, 0.5])
def test_a_motionless_hand_stops_counting_even_if_it_flickers_and_counts_once_it_moves(hidden_s):
    bag, elsewhere = HandPose(0.3, 0.6), HandPose(0.5, 0.6)
    frames = with_noise(pointing_frames([(0, bag), (40, bag), (40.4, elsewhere)]))
    frames = [frame for frame in frames if not 1 < frame.time_s % 2 < 1 + hidden_s]
    times_s = [sample.time_s for sample in tracked(frames)]
    assert any(14 < time_s < 15 for time_s in times_s)
    assert not any(23 < time_s < 40 for time_s in times_s)
    assert times_s[-1] > 40.3


def test_a_visitor_leads_although_a_bag_was_there_first():
    bag = posed_hand(HandPose(0.1, 0.9, side="left"))
    frames = [SensorFrame(n / 30 - 20, (bag,)) for n in range(600)]
    tracker = HandTracker(SETTINGS, DEFAULT)
    tracker.update(frames + edited(STROKE, 0, 3, lambda hands: (bag, *hands)), 2)
    assert [hand.side for hand in tracker.hands] == ["right"]


NUMBERS = st.one_of(st.floats(), st.floats(-200, 300))
VECTORS = st.tuples(NUMBERS, NUMBERS, NUMBERS)
HANDS = st.builds(Hand, st.integers(0, 3), st.none(), VECTORS, VECTORS, NUMBERS, finger_mm=VECTORS)


@given(st.lists(st.tuples(st.floats(-0.01, 0.1), st.lists(HANDS, max_size=4)), max_size=8))
def test_no_input_breaks_the_promises_of_a_pointer(script):
    tracker, time_s = HandTracker(SETTINGS, DEFAULT), 0.0
    for step_s, hands in script:
        for _ in range(6):
            time_s += step_s
            for sample in tracker.update([SensorFrame(time_s, tuple(hands))], time_s):
                assert all(0 <= value <= 1 for value in sample[1:6])
            assert len(tracker.pointers) <= 2


def test_every_recording_gives_an_unbroken_lead_and_no_wild_line(recordings):
    for name, frames in recordings.items():
        tracker, samples, leader = HandTracker(HandsSettings(fit_reach=False), DEFAULT), [], None
        for frame in frames:
            samples += tracker.update([frame], frame.time_s)
            present = ids(tracker.pointers)
            assert len(present) <= 2, name
            assert leader not in present[1:], name
            assert tracker.afresh_progress == 0, name
            leader = present[0] if present else None
        assert len(samples) > 0.6 * sum(bool(frame.hands) for frame in frames), name
        assert all(a.time_s <= b.time_s for a, b in pairwise(samples)), name
        for a, b in steps(samples):
            step_mm = math.dist(DEFAULT.to_sensor(*a[1:4]), DEFAULT.to_sensor(*b[1:4]))
            assert b.time_s - a.time_s <= 0.25, name
            assert step_mm < 40 + 3750 * (b.time_s - a.time_s), name


def test_a_dropout_cut_into_any_skeletal_recording_breaks_no_stroke(recordings):
    for name, frames in recordings.items():
        if not name.startswith("old-"):
            whole = len(ids(tracked(frames)))
            for start_s in (0.5, 0.7):
                cut = edited(frames, start_s, start_s + 0.195, lambda hands: ())
                assert len(ids(tracked(cut))) == whole, name


def test_recorded_returns_get_new_ids_and_the_other_hand_keeps_its_own(recordings):
    assert len(ids(tracked(recordings["two-hands-leave-return"]))) == 4
    assert len(ids(tracked(recordings["three-claps"]))) == 2


def test_the_default_calibration_lets_a_recorded_swipe_cross_many_panels(recordings):
    samples = tracked(recordings["scroll-and-swipe"])
    assert len({(int(24 * s.x), int(14 * s.y)) for s in samples if s.pen_down}) > 30


def test_a_hand_absurdly_far_away_is_no_pointer():
    hand = Hand(1, None, (0, 0, 6e307), (0, 0, 0))
    tracker = HandTracker(SETTINGS, DEFAULT)
    assert not any(tracker.update([SensorFrame(n / 16, (hand,))], n / 16) for n in range(10))
