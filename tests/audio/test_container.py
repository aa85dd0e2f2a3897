import wave

import numpy as np
import pytest
import soundfile

from inkbeat.audio import container
from inkbeat.errors import InputError
from tests.audio.samples import write


def test_audio_past_the_limit_is_refused_from_its_header(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 1, 1000, 0, "NONE", ""))
        file.writeframes(bytes(1000 * (container.MAX_LENGTH_S + 2)))
    with container.open_audio(tmp_path / "a.wav") as opened:  # noqa: SIM117
        with pytest.raises(InputError, match="limit of 30 minutes"):
            container.check_length(tmp_path / "a.wav", *opened)


def test_other_tags_do_not_make_another_song(tmp_path):
    one = write(tmp_path / "one.mp3", tags={"title": "One"})
    same = write(tmp_path / "same.mp3", tags={"title": "The same, renamed"})
    other = write(tmp_path / "other.mp3", seconds=4)
    assert container.content_id(one) == container.content_id(same) != container.content_id(other)


def test_a_whole_vorbis_file_of_sharp_attacks_is_whole(tmp_path):
    """Its packets alternate between long and short, and their stated lengths fall short."""
    time_s = np.arange(44_100 * 30) / 44_100
    noise = np.random.default_rng(0).uniform(-1, 1, len(time_s))
    with soundfile.SoundFile(tmp_path / "a.ogg", "w", 44_100, 1) as file:
        for second in np.split(noise * np.exp(-80 * (time_s % 0.11)), 30):
            file.write(second)
    container.check_whole(tmp_path / "a.ogg")
    (tmp_path / "a.ogg").write_bytes((tmp_path / "a.ogg").read_bytes()[:-100])
    with pytest.raises(InputError, match="truncated"):
        container.check_whole(tmp_path / "a.ogg")
