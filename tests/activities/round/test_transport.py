import pytest

from inkbeat.activities.round.transport import CountIn, TransportState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing


def started(*, in_air=True, unattended=False):
    return TransportState(
        Timing.steady(120), Span(0, 9000), 0, in_air=in_air, unattended=unattended
    )


def step(state, now_s, *strikes_ms, sees_hands=False, in_air=True):
    """Run one frame, on a song clock that keeps pace with `now_s`."""
    strikes = [Strike(time_ms, kat=False) for time_ms in strikes_ms]
    counted = state.update(strikes, now_s, 1000 * now_s, sees_hands=sees_hands, in_air=in_air)
    return [strike.time_ms for strike in counted]


@pytest.mark.parametrize("bpm", [30, 120, 240])
def test_the_count_in_keeps_an_easy_pace_and_leads_to_a_beat(bpm):
    assert CountIn.before(4030, Timing.steady(bpm)) == ([2000, 2500, 3000, 3500], 500)


def test_strikes_during_the_count_in_do_not_count():
    assert step(started(), 0.1, -500, -200, 90, sees_hands=True) == [-200, 90]


def test_hands_that_leave_hold_the_judging_and_then_pause():
    state = started()
    step(state, 3, sees_hands=True)
    step(state, 3.7)
    assert (state.is_paused, state.settled_ms) == (False, 2920)
    step(state, 3.9)
    assert (state.is_paused, state.settled_ms) == (True, 2920)
    state.resume()
    assert state.count_in.times_ms == [1000, 1500, 2000, 2500]
    assert step(state, 4, 2500, 3000, sees_hands=True) == [3000]


def test_a_visitor_who_left_before_the_start_pauses_the_count_in():
    state = started()
    step(state, 0.9)
    assert state.is_paused


def test_hands_may_leave_once_the_keys_are_used_or_the_span_is_over():
    on_keys, over = started(), started()
    step(on_keys, 5, 4990, in_air=False)
    step(over, 9.1, sees_hands=True)
    step(over, 11)
    assert (on_keys.is_paused, on_keys.settled_ms, over.is_paused) == (False, 4920, False)


@pytest.mark.parametrize("strikes_ms", [(), (1000,)])
def test_unattended_only_a_hand_that_has_struck_pauses_by_leaving(strikes_ms):
    state = started(unattended=True)
    step(state, 1, *strikes_ms, sees_hands=True)
    step(state, 2)
    assert state.is_paused == bool(strikes_ms)


@pytest.mark.parametrize(
    ("times_s", "resumes"),
    [((2, 2.5), True), ((2, 2.05), False), ((2, 3), False), ((1.1, 1.6), False)],
)
def test_two_strikes_in_a_row_resume_and_do_not_count(times_s, resumes):
    state = started()
    state.pause(1)
    assert [step(state, now_s, 1000) for now_s in times_s] == [[], []]
    assert state.is_paused != resumes
