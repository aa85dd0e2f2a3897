import random

import pytest

from inkbeat.chart.editing.rule_checker import RuleChecker
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind
from inkbeat.chart.rules import violations


@pytest.mark.parametrize("level", Level)
def test_checking_by_stretches_finds_the_broken_rules_of_the_whole_chart(desk_with, level):
    chance = random.Random(3)
    desk = desk_with(*(125 * tick for tick in range(480) if chance.random() < 0.6), level=level)
    faults = RuleChecker(desk.document, 60_000)
    for _ in range(3):
        for tick in chance.sample(range(480), 20):
            desk.place(chance.choice([Kind.KAT, Kind.BIG_DON]), 125 * tick)
        while faults.update(0):
            pass
        broken = [each for each in violations(desk.document.chart()) if each.bold]
        assert broken
        assert [each for each in faults.found if each.bold] == broken
        assert faults.broken_ms.tolist() == [each.time_ms for each in broken]


def test_the_stretch_in_view_is_checked_first(desk_with):
    desk = desk_with(0, 125, 40_000, 40_125, level=Level.NORMAL)
    faults = RuleChecker(desk.document, 60_000)
    faults.update(40_000)
    assert {each.time_ms for each in faults.found} == {40_125}
