import pytest

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing


@pytest.fixture
def booth(start, song):
    """Start a scene with one song in the library and no lesson."""
    return lambda scene="songs", **settings: start(
        scene, songs=[song], settings={"play.lesson": False} | settings
    )


@pytest.fixture
def setup(song):
    """A setup of dons and kats in pairs."""

    def make(count=8, gap_ms=500, **more):
        kinds = (Kind.DON, Kind.DON, Kind.KAT, Kind.KAT)
        notes = tuple(Note(1000 + gap_ms * place, kinds[place % 4]) for place in range(count))
        chart = Chart("", Level.HARD, Timing.steady(120), notes)
        return RoundSetup(
            song, chart, Span(1000, 1000 + gap_ms * count), **{"board": "hard"} | more
        )

    return make
