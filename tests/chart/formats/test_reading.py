import zipfile
from dataclasses import replace

import pytest

from inkbeat.chart.formats import (
    MissingAudioError,
    OtherModeError,
    archive,
    chart_audio,
    read_charts,
    write_charts,
)
from inkbeat.chart.formats.osu.write import osu_text
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError


def chart(name, level):
    return Chart(name, level, Timing.steady(120), (Note(500, Kind.DON),))


SONG = ChartSet("夏/祭: x", "A", (chart("Easy", Level.EASY), chart("Oni", Level.ONI)), "Song.ogg")
OSU = osu_text(SONG, SONG.charts[0])


@pytest.fixture
def audio(tmp_path):
    path = tmp_path / "music" / "tune.OGG"
    path.parent.mkdir()
    path.write_bytes(b"sound")
    return path


def zipped(path, entries):
    with zipfile.ZipFile(path, "w") as file:
        for name, data in entries.items():
            file.writestr(name, data)
    return path


def sound_of(path):
    with chart_audio(path, read_charts(path).audio_name) as found:
        return found.read_bytes()


def names(path):
    return [each.name for each in read_charts(path).charts]


@pytest.mark.parametrize("suffix", [".osz", ".osu", ".TJA"])
def test_every_difficulty_is_written_with_its_audio(tmp_path, audio, suffix):
    written = write_charts(SONG, tmp_path / f"out{suffix}", audio=audio)
    charts = [path for path in written if path.suffix == suffix]
    assert sorted(name for path in charts for name in names(path)) == ["Easy", "Oni"]
    assert {sound_of(path) for path in charts} == {b"sound"}
    assert "Oni" in names(written[0])
    assert read_charts(written[0]).title == SONG.title


def test_a_third_oni_goes_to_a_tja_of_its_own_but_a_repeated_course_stays(tmp_path):
    charts = [chart(name, Level.ONI) for name in ("Inner Oni", "Oni", "Hell", "Oni")]
    written = write_charts(replace(SONG, charts=tuple(charts)), tmp_path / "x.tja")
    assert [names(path) for path in written] == [["Inner Oni", "Oni", "Oni"], ["Hell"]]


def test_difficulties_of_one_name_do_not_replace_each_other(tmp_path, audio):
    write_charts(replace(SONG, charts=SONG.charts * 2), tmp_path / "x.osz", audio=audio)
    assert names(tmp_path / "x.osz") == ["Easy", "Oni", "Easy", "Oni"]


@pytest.mark.parametrize("existing", ["out.osu", "out [Easy].osu"])
def test_nothing_is_replaced_or_written_without_force(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(InputError, match="--force"):
        write_charts(SONG, tmp_path / "out.osu")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    write_charts(SONG, tmp_path / "out.osu", force=True)
    assert names(tmp_path / existing)


def test_other_audio_is_never_replaced_and_the_same_audio_is_not_copied(tmp_path, audio):
    (tmp_path / "out.ogg").write_bytes(b"mine")
    write_charts(SONG, tmp_path / "out.tja", audio=audio, force=True)
    assert (tmp_path / "out.ogg").read_bytes() == b"mine"
    assert sound_of(tmp_path / "out.tja") == b"sound"
    assert len(write_charts(SONG, audio.with_name("out.tja"), audio=audio)) == 1


def test_an_osz_needs_audio(tmp_path):
    with pytest.raises(MissingAudioError):
        write_charts(SONG, tmp_path / "x.osz")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("title", ["α", "紅", "ソ", "ﾃｽﾄ", "さいたま2000"])
def test_any_usual_encoding_gives_the_same_title(tmp_path, encoding, title):
    path = tmp_path / "x.tja"
    path.write_bytes(f"TITLE:{title}\r\n#START\r\n1,\r\n#END".encode(encoding))
    assert read_charts(path).title == title


@pytest.mark.parametrize("name", ["MUSIC\\Tune.ogg", "./music/tune.ogg", '"music/tune.OGG"'])
def test_audio_is_found_in_any_letter_case_and_with_backslashes(tmp_path, audio, name):
    osz = zipped(tmp_path / "x.osz", {"Music/TUNE.ogg": b"sound"})
    for path in (tmp_path / "x.tja", osz):
        with chart_audio(path, name) as found:
            assert found.read_bytes() == b"sound"


def test_audio_outside_the_charts_folder_is_not_taken(tmp_path, audio):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "link.ogg").symlink_to(audio)
    for name in ("../music/tune.OGG", str(audio), "link.ogg", "absent.ogg", ""):
        with pytest.raises(MissingAudioError), chart_audio(tmp_path / "set" / "x.tja", name):
            pass


def test_a_set_zipped_in_a_folder_on_a_mac_reads(tmp_path):
    entries = {"set/a.osu": OSU, "set/song.ogg": b"sound", "__MACOSX/set/._a.osu": b"\0\5"}
    assert sound_of(zipped(tmp_path / "x.osz", entries)) == b"sound"


def test_audio_with_a_shift_jis_entry_name_is_found(tmp_path):
    path = zipped(tmp_path / "x.osz", {"a.osu": OSU.replace("Song", "太鼓"), "ABCD.ogg": b"sound"})
    path.write_bytes(path.read_bytes().replace(b"ABCD", "太鼓".encode("cp932")))
    assert sound_of(path) == b"sound"


def test_other_modes_in_an_archive_are_passed_over_or_give_their_song(tmp_path):
    mania = {"m.osu": OSU.replace("Mode: 1", "Mode: 3"), "song.ogg": b"sound"}
    assert names(zipped(tmp_path / "x.osz", {**mania, "t.osu": OSU})) == ["Easy"]
    with pytest.raises(OtherModeError, match="mania") as refusal:
        read_charts(zipped(tmp_path / "x.osz", mania))
    with chart_audio(tmp_path / "x.osz", refusal.value.song.audio_name) as found:
        assert found.read_bytes() == b"sound"


def test_difficulties_keep_their_own_audio(tmp_path):
    path = zipped(tmp_path / "x.osz", {"a.osu": OSU, "b.osu": OSU.replace("Song", "Fast")})
    assert [each.audio_name for each in read_charts(path).by_audio()] == ["Song.ogg", "Fast.ogg"]


@pytest.mark.parametrize("name", ["../a.ogg", "/a.ogg", "C:\\a.ogg", "b\\..\\..\\a.ogg"])
def test_an_entry_that_points_outside_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="outside its folder"):
        read_charts(zipped(tmp_path / "x.osz", {"a.osu": OSU, name: b"x"}))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_ARCHIVE_ENTRIES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 1)
    with pytest.raises(InputError, match="the limit"):
        read_charts(zipped(tmp_path / "x.osz", {"a.osu": OSU, "song.ogg": b"sound"}))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("x.tja", b"", "empty"),
        ("x.osu", b"\x89PNG\0\0\1", "not a text file"),
        ("x.osz", b"PK\3\4 cut", "cut short"),
        ("x.txt", b"#START", "must end in"),
    ],
)
def test_what_is_not_a_chart_is_refused(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_charts(tmp_path / name)


def test_audio_that_is_named_exactly_is_found_without_listing_its_folder(tmp_path, monkeypatch):
    (tmp_path / "Song.ogg").write_bytes(b"sound")
    monkeypatch.delattr("pathlib.Path.iterdir")
    with chart_audio(tmp_path / "x.tja", "Song.ogg") as audio:
        assert audio == tmp_path / "Song.ogg"


def test_too_many_notes_in_an_archive_are_refused_before_any_is_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.osz", "w") as archive:
        for number in range(5):
            archive.writestr(f"{number}.osu", "Mode:1\n[HitObjects]\n" + "0,0,0,1,0\n" * 90_000)
    with pytest.raises(InputError, match="400,000 notes in all"):
        read_charts(tmp_path / "x.osz")
