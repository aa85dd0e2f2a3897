import math

import pytest

from inkbeat.audio.playback.stream import SampleClock


def test_one_wild_estimate_does_not_move_the_sample_clock_but_a_gap_does():
    samples = SampleClock()
    for block in range(50):
        wild_s = 0.03 if block == 40 else 0.0
        heard_s = samples.heard_s(480, 5 + block / 100 + wild_s, after_gap=False)
        assert math.isclose(heard_s, 5 + block / 100)
    assert math.isclose(samples.heard_s(480, 5.52, after_gap=True), 5.52)


def followed_ms(estimate_ms, seconds):
    """Return where the sample clock puts the stream's start, block by block."""
    samples = SampleClock()
    return [
        1000 * (samples.heard_s(480, at_s + estimate_ms(at_s) / 1000, after_gap=False) - at_s)
        for at_s in (block / 100 for block in range(100 * seconds))
    ]


def test_a_sound_server_that_wanders_for_some_seconds_is_hardly_followed():
    assert max(followed_ms(lambda at_s: max(6 - 1.5 * abs(at_s - 5), 0), 12)) < 3


def test_real_drift_and_an_unflagged_gap_are_followed():
    assert followed_ms(lambda at_s: -0.2 * at_s, 30)[-1] == pytest.approx(-6, abs=0.1)
    assert followed_ms(lambda at_s: 5 * (at_s > 1.7), 2)[-1] == pytest.approx(5)
