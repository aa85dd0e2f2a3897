from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, hardness
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing


def chart(level, count):
    notes = tuple(Note(500 * index, Kind.DON) for index in range(count))
    return Chart("", level, Timing.steady(120), notes)


def test_charts_sort_by_level_and_then_by_their_notes():
    charts = [chart(Level.EASY, 9), chart(Level.ONI, 1), chart(Level.ONI, 2)]
    assert sorted(charts, key=hardness, reverse=True) == charts[::-1]


def test_density_is_finite_for_any_chart():
    assert [chart(Level.EASY, count).notes_per_second for count in (0, 1, 5)] == [0, 1, 2.5]
