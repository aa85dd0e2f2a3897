from dataclasses import replace

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.adaptation.training_data import TrainingData

NOTES = tuple(Note(1000.0 * second, Kind.DON) for second in range(50))
CHART = Chart("Oni", Level.ONI, Timing.steady(120), NOTES)


def test_overlapping_spans_count_once_and_the_song_between_them_not_at_all(analysis):
    spans = [Span(23_000, 25_300), Span(1000, 2300), Span(0, 1500), Span(100, 200)]
    data = TrainingData.of(analysis, CHART, spans)
    assert data.spans == (Span(0, 2300), Span(23_000, 25_300))
    assert data.instances == 200
    assert [note.time_ms / 1000 for note in data.chart.notes] == [0, 1, 2, 23, 24, 25]


def test_nothing_outside_the_song_counts(analysis):
    spans = [Span(-5000, 230), Span(analysis.duration_ms, float("inf")), Span(900, 400)]
    assert TrainingData.of(analysis, CHART, spans).instances == 10


def test_a_song_is_known_again_when_it_is_loaded_anew(analysis):
    again = replace(analysis, loudness_db=analysis.loudness_db.copy())
    other = replace(analysis, loudness_db=analysis.loudness_db + 1)
    first, second, third = (
        TrainingData.of(each, CHART, []).song_key for each in (analysis, again, other)
    )
    assert first == second != third
