import random

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.rules import violations
from inkbeat.chart.timing import Timing
from inkbeat.scenes.editor.wording import FIGURE, PHRASES, worded
from inkbeat.ui.words import Words


def test_every_kind_of_violation_has_words_that_keep_its_figures():
    chance, english, german = random.Random(1), Words("en"), Words("de")
    kinds = chance.choices(list(Kind), [20, 20, 2, 2, 1, 1, 1], k=400)
    notes = tuple(
        Note(125 * tick, kind, None if kind.is_hit else 125 * tick + 200)
        for tick, kind in enumerate(kinds)
    )
    charts = (Chart("", level, Timing.steady(120), notes, kiai=(Span(0, 500),)) for level in Level)
    found = [each for chart in charts for each in violations(chart)]
    assert {FIGURE.sub("#", each.message) for each in found} == set(PHRASES)
    for each in found:
        assert worded(each, english).endswith(each.message)
        assert sorted(FIGURE.findall(worded(each, german))) == sorted(FIGURE.findall(each.message))
