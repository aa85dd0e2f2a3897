from inkbeat.chart.judging.judge import judged
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.notes import Kind
from tests.chart.judging.samples import DON, KAT, chart_of, grades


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
