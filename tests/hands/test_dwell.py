import pytest

from benchmarks.speed.hands import SMALL, tracked
from inkbeat.hands.dwell import Dwell
from inkbeat.simulation.hands import HandPose, pointing_frames, with_noise


def button(pointer):
    return "button" if 0.4 < pointer.x < 0.6 else None


def visit(*path):
    """The samples of a trembling hand that goes through (time_s, x) on a 15 cm reach."""
    frames = pointing_frames([(time_s, HandPose(x, 0.5)) for time_s, x in path], SMALL)
    return tracked(list(with_noise(frames, noise_mm=2)), SMALL)


def fired_s(samples, dwell=None, target=button):
    dwell = dwell or Dwell()
    return [s.time_s for s in samples if dwell.update(target(s), s, s.time_s)]


def test_resting_on_a_target_fills_the_ring_and_fires_once():
    samples = visit((0, 0.1), (1, 0.1), (1.3, 0.5), (12, 0.5))
    assert fired_s(samples) == [pytest.approx(2.4, abs=0.1)]
    dwell = Dwell()
    fired_s([s for s in samples if s.time_s < 2], dwell)
    assert 0.4 < dwell.progress < 0.7


def test_it_fires_again_only_after_leaving_and_coming_back():
    arrive = [(0, 0.1), (1, 0.1), (1.3, 0.45), (3, 0.45)]
    assert len(fired_s(visit(*arrive, (3.3, 0.57), (8, 0.57)))) == 1
    assert len(fired_s(visit(*arrive, (3.3, 0.2), (3.6, 0.5), (8, 0.5)))) == 2


def test_wavering_over_the_border_does_not_fire_twice():
    arrive = [(0, 0.1), (1, 0.1), (1.3, 0.415), (3, 0.415)]
    assert len(fired_s(visit(*arrive, (3.5, 0.385), (4, 0.42), (8, 0.42)))) == 1


def test_a_hand_that_appears_on_a_target_fires_only_after_it_has_moved():
    assert fired_s(visit((0, 0.35), (0.3, 0.45), (6, 0.45))) == []
    assert len(fired_s(visit((0, 0.45), (3, 0.45), (3.3, 0.55), (6, 0.55)))) == 1


def test_a_target_that_appears_under_a_resting_hand_does_not_fire():
    samples, dwell = visit((0, 0.1), (1, 0.1), (1.3, 0.5), (8, 0.5)), Dwell()
    fired_s([s for s in samples if s.time_s < 2], dwell, lambda s: None)
    dwell.disarm()
    assert fired_s([s for s in samples if s.time_s >= 2], dwell) == []


def test_the_target_that_replaces_a_chosen_one_does_not_fire():
    samples = visit((0, 0.1), (1, 0.1), (1.3, 0.5), (8, 0.5))
    assert len(fired_s(samples, target=lambda s: button(s) and s.time_s < 3)) == 1


@pytest.mark.parametrize("seconds", [0.5, 3, 10])
def test_passing_through_does_not_fire(seconds):
    assert fired_s(visit((0, 0.1), (1, 0.1), (1 + seconds, 0.9))) == []


def test_losing_the_hand_or_a_stalled_frame_does_not_fire():
    samples, dwell = visit((0, 0.1), (1, 0.1), (1.3, 0.5), (1.8, 0.5)), Dwell()
    fired_s(samples, dwell)
    assert not dwell.update("button", samples[-1], 60)
    assert not dwell.update("button", None, 61)
    assert dwell.progress == 0
