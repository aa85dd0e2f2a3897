import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.audio.playback.clock import SongClock
from inkbeat.audio.playback.messages import PlayCommand


def clock():
    return SongClock(PlayCommand(1, 10.0, None, 0, None, 1.0, 5, False))


@given(st.lists(st.tuples(st.floats(0, 0.2), st.floats(-0.5, 0.5)), max_size=30))
def test_no_correction_makes_it_jump_or_run_backwards(steps):
    song, now_s = clock(), 10.0
    for wait_s, error_s in steps:
        before_ms = song.time_ms(now_s)
        song.correct(10.0 + error_s, now_s)
        assert song.time_ms(now_s) == pytest.approx(before_ms)
        now_s += wait_s
        assert before_ms - 1e-6 <= song.time_ms(now_s) <= before_ms + 1051 * wait_s + 1e-6


def test_it_follows_a_sound_card_that_runs_slow():
    song = clock()
    for tick in range(3600):
        now_s = 10 + tick / 20
        song.correct(10 + 200e-6 * (now_s - 10), now_s)
    assert song.time_ms(190) == pytest.approx(180_000 - 36, abs=0.1)


def test_a_length_that_is_learned_late_does_not_pull_it_back():
    song = clock()
    song.set_length(1000, now_s=13.0)
    assert song.time_ms(13.0) == song.time_ms(20.0) == 3000
    assert not song.running(13.1)
