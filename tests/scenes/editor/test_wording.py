import random

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.rules import violations
from inkbeat.chart.timing import Timing
from inkbeat.scenes.editor.wording import MESSAGE_KEYS, NUMBER, violation_text
from inkbeat.ui.words import Words


def test_every_kind_of_violation_has_words_that_keep_its_figures():
    rng, english, german = random.Random(1), Words("en"), Words("de")
    kinds = rng.choices(list(Kind), [20, 20, 2, 2, 1, 1, 1], k=400)
    notes = tuple(
        Note(125 * tick, kind, None if kind.is_hit else 125 * tick + 200)
        for tick, kind in enumerate(kinds)
    )
    charts = (Chart("", level, Timing.steady(120), notes, kiai=(Span(0, 500),)) for level in Level)
    found = [each for chart in charts for each in violations(chart)]
    assert {NUMBER.sub("#", each.message) for each in found} == set(MESSAGE_KEYS)
    for each in found:
        assert violation_text(each, english).endswith(each.message)
        assert sorted(NUMBER.findall(violation_text(each, german))) == sorted(
            NUMBER.findall(each.message)
        )
