import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.song_analysis import analyse_audio
from inkbeat.partner.writing.example import make_example
from inkbeat.partner.writing.figures import EMPTY, UNKNOWN
from inkbeat_export.grid.synthesis import steady_beats, synthesise


@pytest.fixture(scope="module")
def analysis():
    return analyse_audio([synthesise(steady_beats(120, 0, 12_000), 1)])


def example_of(analysis, kinds, spans):
    notes = tuple(Note(500 * beat, kind) for beat, kind in kinds.items())
    return make_example(analysis, Chart("", Level.HARD, Timing.steady(120), notes), spans)


def test_only_the_spans_are_targets_with_their_rests(analysis):
    example = example_of(analysis, {3: Kind.KAT, 4: Kind.DON}, [Span(2000, 3000), Span(5000, 5500)])
    assert example.start_ms[example.weight > 0].tolist() == [2000, 2500, 5000]
    assert example.figures[5] == EMPTY
    assert example.recalled[4:8, 0].tolist() == [UNKNOWN, example.figures[4], EMPTY, UNKNOWN]


def test_no_pulse_is_shown_its_own_notes_or_later_ones(analysis):
    opening, whole = dict.fromkeys(range(12), Kind.DON), [Span(0, 12_000)]
    one = example_of(analysis, opening, whole)
    other = example_of(analysis, opening | dict.fromkeys(range(12, 24), Kind.KAT), whole)
    np.testing.assert_array_equal(one.recalled[:13], other.recalled[:13])
    np.testing.assert_array_equal(one.music, other.music)
    assert one.recalled[13, 0] != other.recalled[13, 0]
