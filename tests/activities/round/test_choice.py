from dataclasses import replace

from inkbeat.activities.round.choice import ChartChoice
from inkbeat.activities.visit import VisitState
from inkbeat.chart.settings import PlaySettings


def test_the_level_is_remembered_for_one_visit(song):
    visit = VisitState(0)
    ChartChoice(song, visit).select(2)
    assert ChartChoice(song, visit).setup(PlaySettings()).leaderboard == "hard"
    assert ChartChoice(song, VisitState(0)).setup(PlaySettings()).leaderboard == "easy"


def test_extra_charts_come_in_turn_each_with_its_own_leaderboard(song, monkeypatch):
    charts = song.charts()
    extras = [replace(charts[-1], name=name) for name in ("Inner", "Hell")]
    monkeypatch.setattr(type(song), "charts", lambda self: (*charts, *extras))
    choice, leaderboards = ChartChoice(song, VisitState(0)), []
    for _ in range(3):
        choice.select(choice.next_extra())
        leaderboards.append(choice.setup(PlaySettings()).leaderboard)
    assert leaderboards == ["oni:4:Inner", "oni:5:Hell", "oni:4:Inner"]
