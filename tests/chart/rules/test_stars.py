import pytest
from rosu_pp_py import Beatmap, Difficulty

from inkbeat.chart.formats import (
    read_charts,
)
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.rules import star_rating
from inkbeat.chart.timing import Timing


def test_denser_charts_have_more_stars():
    kinds = (Kind.DON, Kind.DON, Kind.KAT, Kind.DON, Kind.KAT) * 20
    stars = []
    for divisor in (1, 2, 4):
        notes = (Note(round(i * 60_000 / 180 / divisor), kind) for i, kind in enumerate(kinds))
        stars.append(star_rating(Chart("", Level.ONI, Timing.steady(180), tuple(notes))))
    assert 0 < stars[0] < stars[1] < stars[2]


def test_stars_are_those_of_the_original_file(real_data):
    for path in real_data.rglob("*MMzz*.osu"):
        stars = Difficulty().calculate(Beatmap(path=str(path))).stars
        assert star_rating(read_charts(path).charts[0]) == pytest.approx(stars, abs=0.01)
