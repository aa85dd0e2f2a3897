"""The lesson: a ten-second tutorial in which four notes are shown, and the visitor tries four."""

from dataclasses import replace

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.visit import VisitState
from inkbeat.chart.judging.judge import Judge
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.settings import PlaySettings
from inkbeat.chart.timing import Timing

LENGTH_MS = 10_000.0
BEAT_MS = 500.0
_KINDS = (Kind.DON, Kind.DON, Kind.KAT, Kind.KAT)
SHOWN = tuple(Note((3 + 2 * index) * BEAT_MS, kind) for index, kind in enumerate(_KINDS))
TRIED = tuple(Note((12 + 2 * index) * BEAT_MS, kind) for index, kind in enumerate(_KINDS))
CHART = Chart("", Level.EASY, Timing.steady(60_000 / BEAT_MS), SHOWN + TRIED, overall_difficulty=0)


def is_lesson_due(settings: PlaySettings, visit: VisitState) -> bool:
    return settings.lesson and not visit.state(ChartVisit).has_had_lesson


class Lesson:
    """Which notes of the lesson are hit, as indices into `CHART`. A visit has one at most."""

    def __init__(self, visit: VisitState) -> None:
        visit.state(ChartVisit).has_had_lesson = True
        self._judge = Judge(replace(CHART, notes=TRIED), air_leniency=2.0)
        self._shown = 0

    def demonstrate(self, now_ms: float) -> int | None:
        """Return the next of the shown notes, if it has come due."""
        if self._shown == len(SHOWN) or SHOWN[self._shown].time_ms > now_ms:
            return None
        self._shown += 1
        return self._shown - 1

    def play(self, strikes: list[Strike]) -> list[int]:
        """Return the notes that are hit. On any input, a beginner gets the air's wide windows."""
        return [
            len(SHOWN) + verdict.note
            for strike in strikes
            for verdict in self._judge.strike(strike._replace(source="air"))
            if verdict.grade in (Grade.GREAT, Grade.OK)
        ]
