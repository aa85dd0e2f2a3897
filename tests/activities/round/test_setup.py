from dataclasses import replace

from inkbeat.activities.round.setup import default_setup, library_setup, trimmed
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.settings import PlaySettings
from inkbeat.chart.timing import Timing

EMPTY = Chart("", Level.HARD, Timing.steady(120))


def test_trimming_ends_the_swell_that_runs_past_the_span():
    notes = (Note(0, Kind.DON), Note(1000, Kind.SWELL, 9000, 50), Note(2000, Kind.DON))
    chart = replace(EMPTY, notes=notes)
    assert trimmed(chart, Span(1000, 2000)).notes == (Note(1000, Kind.SWELL, 2000),)


def test_a_round_is_the_songs_cut_or_all_of_it(song):
    setup = default_setup(song, PlaySettings())
    assert (setup.span, setup.leaderboard) == (song.booth_cut, "normal")
    assert default_setup(song, PlaySettings(round="song")).span == (0, song.duration_ms)


def test_a_chart_with_no_note_in_the_cut_is_played_from_its_first_note(song):
    first_ms = song.booth_cut.end_ms
    setup = library_setup(song, replace(EMPTY, notes=(Note(first_ms, Kind.DON),)), PlaySettings())
    assert setup.span.start_ms == first_ms
    assert setup.span.end_ms <= song.duration_ms
