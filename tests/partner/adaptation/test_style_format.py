import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.partner.adaptation import style_format
from inkbeat.partner.adaptation.training_data import TrainingData


@pytest.fixture
def data(analysis):
    chart = Chart("", Level.HARD, Timing.steady(150, 400), (Note(400.25, Kind.BIG_KAT),))
    return TrainingData.of(analysis, chart, [Span(0, 900.5), Span(2000, 3000)], drummed=True)


def test_a_style_keeps_the_notes_the_spans_and_the_music(data):
    (again,) = style_format.read_style(style_format.style_bytes([data]))
    assert again[1:] == data[1:]
    assert again.song_key == data.song_key
    assert np.array_equal(again.analysis.evidence, data.analysis.evidence)


@pytest.mark.parametrize("kept", [0, 3, 500, -30])
def test_a_style_that_was_cut_short_is_refused(data, kept):
    with pytest.raises(InputError, match="damaged"):
        style_format.read_style(style_format.style_bytes([data])[:kept])


def test_a_style_from_a_newer_release_says_so(data, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(style_format, "_VERSION", 99)
        data = style_format.style_bytes([data])
    with pytest.raises(InputError, match="newer"):
        style_format.read_style(data)
