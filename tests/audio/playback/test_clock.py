import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.audio.playback.clock import SongClock
from inkbeat.audio.playback.messages import PlaybackRange, PlayCommand
from inkbeat.audio.playback.stream import SampleClock


def clock():
    return SongClock(PlayCommand(1, PlaybackRange(None, 0, None, 1.0, 5, False), 0, 10.0))


@given(st.lists(st.tuples(st.floats(0, 0.2), st.floats(-0.5, 0.5)), max_size=30))
def test_no_correction_makes_it_jump_or_run_backwards(steps):
    song, now_s = clock(), 10.0
    for wait_s, error_s in steps:
        before_ms = song.time_ms(now_s)
        song.steer(10.0 + error_s, now_s)
        assert song.time_ms(now_s) == pytest.approx(before_ms)
        now_s += wait_s
        assert before_ms - 1e-6 <= song.time_ms(now_s) <= before_ms + 1051 * wait_s + 1e-6


def test_it_follows_a_sound_card_that_runs_slow():
    song = clock()
    for tick in range(3600):
        now_s = 10 + tick / 20
        song.steer(10 + 200e-6 * (now_s - 10), now_s)
    assert song.time_ms(190) == pytest.approx(180_000 - 36, abs=0.1)


def test_a_length_that_is_learned_late_does_not_pull_it_back():
    song = clock()
    song.learn_length(1000, now_s=13.0)
    assert song.time_ms(13.0) == song.time_ms(20.0) == 3000
    assert not song.running(13.1)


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
