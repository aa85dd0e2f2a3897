import os
import wave

import av
import numpy as np
import pytest
import soundfile

from inkbeat.audio import container
from inkbeat.audio.decoding import decode
from inkbeat.audio.encoding import playable
from inkbeat.audio.tags import read_tags
from inkbeat.errors import InputError

CLICK_S = 1.0
CODECS = {".mp3": "libmp3lame", ".opus": "libopus", ".m4a": "aac", ".flac": "flac"}
SUFFIXES = [*CODECS, ".ogg", ".wav"]


def write(path, *, rate=48_000, channels=2, seconds=3, tags=None, options=None):
    """Write soft noise with one sharp pulse at `CLICK_S`."""
    time_s = np.arange(rate * seconds) / rate
    pulse = 0.5 * np.exp(-(((time_s - CLICK_S) / 0.0003) ** 2))
    mono = pulse + np.random.default_rng(0).normal(0, 0.003, len(time_s))
    planes = np.tile(mono, (channels, 1)).astype(np.float32)
    if path.suffix not in CODECS:
        soundfile.write(path, planes.T, rate)
        return path
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[channels]
    with av.open(str(path), "w", options=options) as file:
        file.metadata.update(tags or {})
        track = file.add_stream(CODECS[path.suffix], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(planes, "fltp", layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*track.encode(frame), *track.encode(None)])
    return path


def click_s(path):
    return decode(path, rate=32_000, channels=1).argmax() / 32_000


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_keeps_the_clock_when_decoded_and_when_exported(tmp_path, suffix):
    path = write(tmp_path / f"a: b{suffix}")
    assert click_s(path) == pytest.approx(CLICK_S, abs=0.0002)
    data, exported_suffix = playable(path)
    assert exported_suffix == (".mp3" if suffix == ".mp3" else ".ogg")
    assert (data == path.read_bytes()) == (suffix in (".mp3", ".ogg"))
    (tmp_path / "exported").write_bytes(data)
    assert click_s(tmp_path / "exported") == pytest.approx(CLICK_S, abs=0.0002)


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


def test_audio_past_the_limit_is_refused_from_its_header(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 1, 1000, 0, "NONE", ""))
        file.writeframes(bytes(1000 * (container.MAX_LENGTH_S + 2)))
    with container.open_audio(tmp_path / "a.wav") as opened:  # noqa: SIM117
        with pytest.raises(InputError, match="limit of 30 minutes"):
            container.check_length(tmp_path / "a.wav", *opened)


@pytest.mark.parametrize("suffix", CODECS)
def test_tags_are_read_as_one_line(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", tags={"title": "太鼓\nの歌", "artist": "Drums"})
    assert read_tags(path) == ("太鼓 の歌", "Drums")


def test_the_file_name_stands_in_for_a_title(tmp_path):
    assert read_tags(write(tmp_path / "night_train.wav")) == ("night train", "")


def test_other_tags_do_not_make_another_song(tmp_path):
    one = write(tmp_path / "one.mp3", tags={"title": "One"})
    same = write(tmp_path / "same.mp3", tags={"title": "The same, renamed"})
    other = write(tmp_path / "other.mp3", seconds=4)
    assert container.content_id(one) == container.content_id(same) != container.content_id(other)


@pytest.mark.parametrize(("title", "encoding"), [("夏祭り", "cp932"), ("Café", "cp1252")])
def test_tags_and_names_in_a_windows_code_page_are_read(tmp_path, title, encoding):
    raw = title.encode(encoding)
    path = write(tmp_path / "a.flac", tags={"title": "x" * len(raw)})
    path.write_bytes(path.read_bytes().replace(b"=" + b"x" * len(raw), b"=" + raw, 1))
    assert read_tags(path).title == title
    untagged = write(tmp_path / "b.flac").rename(tmp_path / os.fsdecode(raw + b".flac"))
    assert read_tags(untagged).title == title


def test_channels_that_cancel_out_are_named_as_the_cause(tmp_path):
    tone = 0.3 * np.sin(np.arange(8000) / 5)
    soundfile.write(tmp_path / "a.wav", np.stack((tone, -tone), axis=1), 8000)
    with pytest.raises(InputError, match="cancel out"):
        decode(tmp_path / "a.wav", rate=8000, channels=1)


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
