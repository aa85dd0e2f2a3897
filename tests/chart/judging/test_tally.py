from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.judge import judged
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Kind, Span
from tests.chart.judging.samples import DON, chart_of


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
