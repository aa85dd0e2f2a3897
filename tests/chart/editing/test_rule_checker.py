import random

import pytest

from inkbeat.chart.editing.rule_checker import RuleChecker
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind
from inkbeat.chart.rules import violations


@pytest.mark.parametrize("level", Level)
def test_checking_by_chunks_finds_the_broken_rules_of_the_whole_chart(state_with, level):
    rng = random.Random(3)
    state = state_with(*(125 * tick for tick in range(480) if rng.random() < 0.6), level=level)
    checker = RuleChecker(state.document, 60_000)
    for _ in range(3):
        for tick in rng.sample(range(480), 20):
            state.place(rng.choice([Kind.KAT, Kind.BIG_DON]), 125 * tick)
        while checker.update(0):
            pass
        broken = [each for each in violations(state.document.chart()) if each.bold]
        assert broken
        assert [each for each in checker.found if each.bold] == broken
        assert checker.broken_ms.tolist() == [each.time_ms for each in broken]


def test_the_chunk_in_view_is_checked_first(state_with):
    state = state_with(0, 125, 40_000, 40_125, level=Level.NORMAL)
    checker = RuleChecker(state.document, 60_000)
    checker.update(40_000)
    assert {each.time_ms for each in checker.found} == {40_125}
