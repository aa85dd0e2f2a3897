import numpy as np
import pytest
import soundfile

from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.adding import add_paths

RATE = 16_000


@pytest.fixture
def library(home):
    """A library whose built-in songs have been removed."""
    from inkbeat.kiosk.library.builtin import built_in_ids

    library = Library(home)
    library.folder.mkdir(parents=True)
    for song_id in built_in_ids(library):
        library.removal_mark(song_id).touch()
    return library


@pytest.fixture
def write_song():
    def write(path, *, seed=0, seconds=6, gain=0.3):
        """Drum beats at 120 BPM. Each seed gives other content."""
        time_s = np.arange(seconds * RATE) / RATE
        noise = np.random.default_rng(seed).uniform(-1, 1, len(time_s))
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, gain * noise * np.exp(-6 * (time_s % 0.5)), RATE)
        return path

    return write


@pytest.fixture
def write_tja():
    def write(path, audio="song.wav", *, course="Oni", bpm=121, bars="1212,\n1122,"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"TITLE:Charted\nBPM:{bpm}\nWAVE:{audio}\nOFFSET:-0.25\n"
            f"COURSE:{course}\nLEVEL:5\n#START\n{bars}\n#END\n"
        )
        return path

    return write


@pytest.fixture
def add(library):
    return lambda *paths: list(add_paths(library, paths))


@pytest.fixture
def song(library, add, write_song, tmp_path):
    add(write_song(tmp_path / "stick" / "song.wav"))
    (song,) = library.songs()
    return song
