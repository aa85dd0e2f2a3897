import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.formats import read_charts
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.judge import Judge, judged
from inkbeat.chart.judging.replay import Replay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.judging.windows import windows_at
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError

DON, KAT = False, True


def chart_of(*notes, **more):
    return Chart("", Level.HARD, Timing.steady(120), tuple(Note(*note) for note in notes), **more)


def grades(chart, *strikes):
    judge = Judge(chart, air_leniency=2)
    return [verdict.grade.value for strike in strikes for verdict in judge.strike(Strike(*strike))]


@pytest.mark.parametrize(
    ("od", "windows"), [(3, (40.5, 95.5, 110.5)), (5, (34.5, 79.5, 94.5)), (7, (28.5, 67.5, 84.5))]
)
def test_the_windows_are_those_of_osu(od, windows):
    assert windows_at(od) == windows


@pytest.mark.parametrize(
    ("error_ms", "expected"),
    [
        (-95, []),
        (-94.5, ["miss"]),
        (-79.5, ["ok"]),
        (-34.5, ["great"]),
        (34.6, ["ok"]),
        (79.5, ["ok"]),
        (79.6, ["miss"]),
    ],
)
def test_a_window_includes_its_edge(error_ms, expected):
    assert grades(chart_of((0, Kind.DON)), (error_ms, DON)) == expected


def test_the_wrong_colour_misses():
    assert grades(chart_of((0, Kind.DON)), (0, KAT), (10, DON)) == ["miss"]


def test_the_other_hand_adds_to_a_big_note_and_never_takes_the_next():
    chart = chart_of((0, Kind.BIG_DON), (70, Kind.DON))
    assert grades(chart, (0, DON, True), (30, DON, False)) == ["great", "second_hand"]
    assert grades(chart, (0, DON, True), (31, DON, False)) == ["great", "ok"]
    small = chart_of((0, Kind.DON), (70, Kind.DON))
    assert grades(small, (0, DON, True), (1, DON, False), (70, DON)) == ["great", "great"]


def test_a_roll_gives_each_quarter_beat_once_and_costs_nothing():
    chart = chart_of((0, Kind.ROLL, 500))
    mashed = judged(chart, [Strike(time_ms, time_ms % 20 == 0) for time_ms in range(-200, 800, 10)])
    assert mashed.counts[Grade.ROLL_TICK] == 5
    assert judged(chart, []).accuracy == 1


def test_rolling_up_to_a_note_does_not_miss_it():
    chart = chart_of((0, Kind.ROLL, 500), (560, Kind.KAT))
    assert grades(chart, (500, DON), (560, KAT)) == ["roll_tick", "great"]


def test_a_swell_takes_alternating_colours_except_in_the_air():
    chart = chart_of((0, Kind.SWELL, 1000, 2))
    assert grades(chart, (0, DON), (100, DON), (200, KAT), (300, DON)) == ["swell_hit", "burst"]
    chart = chart_of((0, Kind.SWELL, 1000, 3))
    assert grades(chart, (0, DON, True, "air"), (99, DON, True, "air")) == ["swell_hit", "burst"]


def test_the_air_has_wider_windows_and_a_skipped_note_spoils_no_other():
    chart = chart_of((0, Kind.DON), (150, Kind.DON))
    assert grades(chart, (-170, DON, True, "air"), (60, DON, True, "air")) == ["great"]
    assert grades(chart, (150, DON, True, "air")) == ["miss", "great"]


def test_combo_accuracy_and_gauge_follow_the_grades():
    chart = chart_of(*((500 * beat, Kind.DON) for beat in range(4)))
    tally = judged(chart, [Strike(0, DON), Strike(550, DON), Strike(1500, DON)])
    assert (tally.combo, tally.best_combo, tally.accuracy) == (1, 2, 2.5 / 4)
    assert tally.errors_ms == [0, 50, 0]
    assert judged(chart, autoplay(chart)).gauge == 1
    assert not judged(chart, [Strike(0, DON)]).fills_gauge


def test_kiai_is_worth_a_fifth_more():
    assert judged(chart_of((0, Kind.DON), kiai=(Span(0, 1),)), [Strike(0, DON)]).points == 360
    assert judged(chart_of((1, Kind.DON), kiai=(Span(0, 1),)), [Strike(1, DON)]).points == 300


TIMES = st.floats(0, 3000)
NOTES = st.lists(st.tuples(TIMES, st.sampled_from(list(Kind))), max_size=25).map(
    lambda notes: [(ms, kind, None if kind.is_hit else ms + 400) for ms, kind in sorted(notes)]
)
STRIKES = st.builds(Strike, TIMES, st.booleans(), st.booleans(), st.sampled_from(["keys", "air"]))


@given(NOTES, st.lists(st.tuples(STRIKES, st.floats(-100, 60)), max_size=40))
def test_a_stored_replay_gives_the_same_score_however_the_frames_fell(notes, moves):
    judge = Judge(chart_of(*notes), air_leniency=1.75)
    for strike, lag_ms in sorted(moves):
        judge.advance(strike.time_ms + lag_ms)
        judge.strike(strike)
    stored = Replay(judge.chart, tuple(judge.strikes), judge.air_leniency).to_bytes()
    assert Replay.from_bytes(stored).tally() == judge.finish()


def test_a_damaged_replay_is_refused():
    with pytest.raises(InputError, match="damaged"):
        Replay.from_bytes(Replay(chart_of(), (), 1).to_bytes()[:-5])


def test_autoplay_takes_every_note_and_bonus():
    chart = chart_of(
        (0, Kind.BIG_KAT), (250, Kind.ROLL, 750), (800, Kind.DON), (1000, Kind.SWELL, 2000)
    )
    counts = judged(chart, autoplay(chart)).counts
    wanted = (Grade.GREAT, Grade.SECOND_HAND, Grade.ROLL_TICK, Grade.BURST)
    assert [counts[grade] for grade in wanted] == [2, 1, 5, 1]


def test_autoplay_is_perfect_on_real_charts(real_data):
    paths = sorted((real_data / "charts").glob("*.tja"))[::6]
    charts = [chart for path in paths for chart in read_charts(path).charts]
    assert {judged(chart, autoplay(chart)).accuracy for chart in charts} == {1}
