import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Tempo, Timing
from inkbeat_export.grid.labels import chart_beats


def chart(*tempos, end_ms=20_001):
    notes = tuple(Note(time_ms, Kind.DON) for time_ms in range(0, end_ms, 500))
    return Chart("Oni", Level.ONI, Timing(tempos), notes)


def test_tricks_of_scrolling_leave_the_beats_and_bars_as_they_sound():
    beats = chart_beats(chart(Tempo(0, 30), Tempo(8000, 120)))
    assert beats.times_ms == pytest.approx(np.arange(36) * 500)
    assert beats.downbeat.tolist() == [1, 0, 0, 0] * 9


def test_a_bar_of_odd_length_has_no_downbeat_label():
    beats = chart_beats(chart(Tempo(0, 120, 5), Tempo(2500, 120)))
    assert np.isnan(beats.downbeat[:5]).all()
    assert beats.downbeat[5:10].tolist() == [1, 0, 0, 0, 1]


def test_a_chart_of_a_few_beats_has_no_labels():
    assert chart_beats(chart(Tempo(0, 120), end_ms=3000)) is None
