import random

import pytest

from inkbeat.chart.levels import Level


@pytest.fixture
def rig(start, song):
    """The editor on a blank chart, with a partner that does not learn."""
    random.seed(1)
    rig = start(None, songs=[song], settings={"partner.strategy": "none"})
    rig.go("editor", song=song, level=Level.HARD)
    rig.wait(0.5)
    return rig
