import pytest

from inkbeat.partner.hearing import hear
from inkbeat_export.grid.synthesis import steady_beats, synthesise


@pytest.fixture(scope="package")
def hearing():
    return hear([synthesise(steady_beats(150, 400, 56_000), 1)])
