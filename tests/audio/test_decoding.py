import os

import numpy as np
import pytest
import soundfile

from inkbeat.errors import InputError
from tests.audio.samples import CLICK_S, SUFFIXES, click_s, decode, write


@pytest.mark.parametrize("suffix", [".wav", ".flac"])
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44_100, 2), (96_000, 6)])
def test_any_rate_and_channels_become_stereo(tmp_path, suffix, rate, channels):
    path = write(tmp_path / f"a{suffix}", rate=rate, channels=channels)
    samples = decode(path, rate=48_000, channels=2)
    assert samples.shape == (3 * 48_000, 2)
    assert 0.3 < samples.max() < 0.55
    assert samples.argmax(axis=0) / 48_000 == pytest.approx([CLICK_S] * 2, abs=0.0002)


def test_an_mp3_without_a_xing_header_is_read_to_its_end(tmp_path):
    path = write(tmp_path / "a.mp3", options={"write_xing": "0"})
    assert len(decode(path, rate=48_000, channels=1)) / 48_000 == pytest.approx(3, abs=0.06)


def test_an_mp3_without_a_xing_header_is_refused_if_it_breaks_off_inside_a_frame(tmp_path):
    path = write(tmp_path / "a.mp3", options={"write_xing": "0"})
    cut = path.read_bytes()[: path.stat().st_size * 6 // 10]
    path.write_bytes(cut)
    with pytest.raises(InputError, match="truncated"):
        decode(path, rate=32_000, channels=1)
    path.write_bytes(cut + b"TAG".ljust(128))
    assert click_s(path) == pytest.approx(CLICK_S, abs=0.03)


def test_joined_mp3_files_may_change_their_rate(tmp_path):
    bare = {"write_xing": "0", "id3v2_version": "0"}
    first = write(tmp_path / "a.mp3", options=bare)
    second = write(tmp_path / "b.mp3", rate=32_000, channels=1, options=bare)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    assert len(decode(first, rate=48_000, channels=2)) / 48_000 == pytest.approx(6, abs=0.2)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_truncated_file_is_refused(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}")
    os.truncate(path, path.stat().st_size * 6 // 10)
    with pytest.raises(InputError, match="truncated"):
        decode(path, rate=32_000, channels=1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no such audio file"), (b"", "empty"), (b"Dear staff,\n" * 99, "not audio")],
)
def test_a_bad_file_is_refused_by_name(tmp_path, data, cause):
    path = tmp_path / "a.mp3"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=f"a.mp3: .*{cause}"):
        decode(path, rate=32_000, channels=1)


@pytest.mark.parametrize(("value", "cause"), [(0.0, "silent"), (np.nan, "damaged")])
def test_samples_that_are_no_sound_are_refused(tmp_path, value, cause):
    soundfile.write(tmp_path / "a.wav", np.full(8000, value), 8000, subtype="FLOAT")
    with pytest.raises(InputError, match=cause):
        decode(tmp_path / "a.wav", rate=32_000, channels=1)


def test_a_playlist_is_not_followed(tmp_path):
    write(tmp_path / "a.wav")
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile a.wav\n")
    with pytest.raises(InputError, match="not audio"):
        decode(tmp_path / "list.mp3", rate=32_000, channels=1)


def test_channels_that_cancel_out_are_named_as_the_cause(tmp_path):
    tone = 0.3 * np.sin(np.arange(8000) / 5)
    soundfile.write(tmp_path / "a.wav", np.stack((tone, -tone), axis=1), 8000)
    with pytest.raises(InputError, match="cancel out"):
        decode(tmp_path / "a.wav", rate=8000, channels=1)
