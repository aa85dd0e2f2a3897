import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.timing import Tempo, Timing
from inkbeat.partner.grid import shift_downbeat

CHANGING = Timing((Tempo(100, 120), Tempo(8100, 150), Tempo(8500, 200, 3)))


def beats(timing):
    return [tick.time_ms for tick in timing.ticks(0, 15_000, 1)]


@pytest.mark.parametrize(("shift", "first_ms"), [(0, 100), (1, 600), (-1, 1600), (4, 100)])
def test_bar_lines_move_by_whole_beats(shift, first_ms):
    shifted = shift_downbeat(Timing.steady(120, 100), shift)
    assert list(shifted.bar_lines(0, 4000)) == [first_ms, first_ms + 2000]


def test_a_later_tempo_gets_a_short_bar_to_lead_in():
    lines_ms = list(shift_downbeat(CHANGING, 1).bar_lines(6000, 10_000))
    assert lines_ms == [6600, 8100, 8500, 8800, 9700]


@given(st.lists(st.integers(-9, 9), max_size=4))
def test_no_beat_ever_moves(shifts):
    timing = CHANGING
    for shift in shifts:
        timing = shift_downbeat(timing, shift)
    assert beats(timing) == pytest.approx(beats(CHANGING))


@given(st.integers(-9, 9), st.integers(-9, 9))
def test_two_shifts_are_one_of_their_sum(first, second):
    twice = shift_downbeat(shift_downbeat(CHANGING, first), second)
    once = shift_downbeat(CHANGING, first + second)
    assert list(twice.bar_lines(0, 15_000)) == pytest.approx(list(once.bar_lines(0, 15_000)))
