import pytest

from inkbeat.partner.song_analysis import analyse_audio
from inkbeat_export.grid.synthesis import steady_beats, synthesise


@pytest.fixture(scope="package")
def analysis():
    return analyse_audio([synthesise(steady_beats(150, 400, 56_000), 1)])
