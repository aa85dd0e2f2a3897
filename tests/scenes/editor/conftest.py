import random

import pytest

from inkbeat.chart.levels import Level


@pytest.fixture
def harness(start, song):
    """The editor on a blank chart, with a partner that does not learn."""
    random.seed(1)
    harness = start(None, songs=[song], settings={"partner.strategy": "none"})
    harness.go("editor", song=song, level=Level.HARD)
    harness.wait(0.5)
    return harness
