from collections import Counter

import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.patterns import pattern_score
from inkbeat_export.evaluation import metrics
from inkbeat_export.evaluation.controls import metronome_ms

TIMING = Timing.steady(120)


def chart(*times_ms):
    return Chart("", Level.ONI, TIMING, tuple(Note(time_ms, Kind.DON) for time_ms in times_ms))


@pytest.mark.parametrize(
    ("human", "written", "f1"),
    [
        ([0, 100], [25, 75], 1),
        ([0, 100], [26, 100], 0.5),
        ([100], [90, 110], 2 / 3),
        ([100, 130], [120, 150], 1),
        ([100], [], 0),
    ],
)
def test_onsets_are_matched_one_to_one(human, written, f1):
    assert metrics.onset_f1(np.array(human), np.array(written), 25) == pytest.approx(f1)


def test_divergence_runs_from_zero_to_one_bit():
    assert metrics.divergence(Counter("aab"), Counter("aaaabb")) == pytest.approx(0, abs=1e-9)
    assert metrics.divergence(Counter("ab"), Counter("bc")) == pytest.approx(0.5)
    assert metrics.divergence(Counter("a"), Counter("b")) == pytest.approx(1)


def test_gaps_are_counted_in_twelfths_of_a_beat_up_to_a_bar():
    assert metrics.gaps(chart(0, 125, 250, 417, 9000), TIMING) == {3: 2, 4: 1, 48: 1}


def test_the_papers_scores_count_frames():
    assert metrics.agreement_score(chart(230), chart(), 2300) == pytest.approx(0.99)
    assert pattern_score(chart(230), 2300) == 9 / 256


def test_density_rise_compares_notes_a_second():
    assert metrics.density_rise(chart(0, 500, 1000, 2000), [Span(0, 1000)], Span(0, 3000)) == 2


def test_the_metronome_takes_the_division_nearest_in_density():
    assert metronome_ms(TIMING, 4000, notes=5).tolist() == [0, 1000, 2000, 3000]
