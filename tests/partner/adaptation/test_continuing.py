from dataclasses import replace

import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.rules import violations
from inkbeat.chart.timing import Timing
from inkbeat.partner.adaptation.continuing import continued, level_allowing, opening_spans
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.composer import Partner
from inkbeat_export.adaptation.marked_styles import looped

TIMING = Timing.steady(150, 400)


def opening(pattern, level=Level.ONI, span=Span(0, 10_000)):  # noqa: B008
    return Chart("Mine", level, TIMING, looped(pattern, TIMING, span))


def written_on(analysis, chart):
    return continued(Partner.load(), analysis, chart, seed=0, variety=0.2)


def test_the_opening_is_kept_exactly_even_off_the_grid_and_in_a_roll(analysis):
    notes = (Note(-30.5, Kind.BIG_KAT), Note(1234.56, Kind.DON), Note(2000, Kind.ROLL, 9000))
    whole = written_on(analysis, Chart("Mine", Level.HARD, TIMING, notes, kiai=(Span(0, 500),)))
    assert (whole.notes[:3], whole.timing, whole.kiai[0]) == (notes, TIMING, Span(0, 500))
    assert 9000 < whole.notes[3].time_ms < 12_000 and whole.notes[-1].time_ms > 50_000
    assert whole.ai_assisted
    assert not [each for each in violations(whole) if each.bold and each.time_ms > 9000]


def test_a_chart_with_only_its_timing_is_written_from_the_start(analysis):
    whole = written_on(analysis, replace(opening("d"), notes=()))
    assert whole.notes[0].time_ms < 5000 and len(whole.notes) > 100


def test_a_chart_that_reaches_the_end_is_left_as_it_is(analysis):
    chart = replace(opening("d"), notes=(Note(analysis.duration_ms + 5, Kind.DON),))
    assert written_on(analysis, chart) == chart


def test_song_that_was_skipped_is_unwritten_and_not_a_rest(analysis):
    late = opening("d...", span=Span(30_000, 40_000))
    (span,) = TrainingData.of(analysis, late, opening_spans(late)).spans
    assert span == pytest.approx((30_000 - 16 * 400, 39_601))


@pytest.mark.parametrize(
    ("pattern", "level"), [("d...", Level.EASY), ("ddk.....", Level.HARD), ("ddkd", Level.ONI)]
)
def test_the_level_rises_until_its_rules_allow_the_opening(pattern, level):
    assert level_allowing(opening(pattern, Level.EASY)) is level
