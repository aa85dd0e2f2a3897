import pytest
import soundfile

from inkbeat_export.grid.synthesis import steady_beats, synthesise


@pytest.fixture(scope="session")
def audio(tmp_path_factory):
    path = tmp_path_factory.mktemp("audio") / "song.wav"
    soundfile.write(path, synthesise(steady_beats(150, 400, 45_000), 1), 32_000)
    return path
