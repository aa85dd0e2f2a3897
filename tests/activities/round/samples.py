"""A small round that the tests of the activity and of its scenes share."""

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing


def paired_notes(song, count=8, gap_ms=500, **more):
    """Set up a round of dons and kats in pairs, from 1,000 ms on."""
    kinds = (Kind.DON, Kind.DON, Kind.KAT, Kind.KAT)
    notes = tuple(Note(1000 + gap_ms * index, kinds[index % 4]) for index in range(count))
    chart = Chart("", Level.HARD, Timing.steady(120), notes)
    span = Span(1000, 1000 + gap_ms * count)
    return RoundSetup(song, chart, span, **{"leaderboard": "hard"} | more)
