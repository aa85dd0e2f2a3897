"""Tiny charts, and the grades that strikes get on them."""

from inkbeat.chart.judging.judge import Judge
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note
from inkbeat.chart.timing import Timing

DON, KAT = False, True


def chart_of(*notes, **more):
    return Chart("", Level.HARD, Timing.steady(120), tuple(Note(*note) for note in notes), **more)


def grades(chart, *strikes):
    judge = Judge(chart, air_leniency=2)
    return [verdict.grade.value for strike in strikes for verdict in judge.strike(Strike(*strike))]
