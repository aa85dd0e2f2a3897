import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.partner.adaptation import styles
from inkbeat.partner.adaptation.teaching import Teaching


@pytest.fixture
def teaching(hearing):
    chart = Chart("", Level.HARD, Timing.steady(150, 400), (Note(400.25, Kind.BIG_KAT),))
    return Teaching.of(hearing, chart, [Span(0, 900.5), Span(2000, 3000)], drummed=True)


def test_a_style_keeps_the_notes_the_spans_and_the_music(teaching):
    (again,) = styles.read_style(styles.style_bytes([teaching]))
    assert again[1:] == teaching[1:]
    assert again.song == teaching.song
    assert np.array_equal(again.hearing.evidence, teaching.hearing.evidence)


@pytest.mark.parametrize("kept", [0, 3, 500, -30])
def test_a_style_that_was_cut_short_is_refused(teaching, kept):
    with pytest.raises(InputError, match="damaged"):
        styles.read_style(styles.style_bytes([teaching])[:kept])


def test_a_style_from_a_newer_release_says_so(teaching, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(styles, "_VERSION", 99)
        data = styles.style_bytes([teaching])
    with pytest.raises(InputError, match="newer"):
        styles.read_style(data)
