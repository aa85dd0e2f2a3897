from inkbeat.chart.formats import read_charts
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.judge import judged
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.notes import Kind
from tests.chart.judging.samples import chart_of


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
