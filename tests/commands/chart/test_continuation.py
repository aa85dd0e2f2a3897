from dataclasses import replace

import pytest
from typer.testing import CliRunner

from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.commands import build_app
from inkbeat.errors import InputError


def course(name, bar, bars):
    return f"COURSE:{name}\nLEVEL:5\n#START\n" + f"{bar},\n" * bars + "#END\n"


@pytest.fixture
def write_on(audio, tmp_path):
    def write_on(courses, *options):
        mine, out = tmp_path / "mine.tja", tmp_path / "out.tja"
        mine.write_text("TITLE:Mine\nBPM:150\nOFFSET:-0.4\n" + courses)
        arguments = ["chart", audio, "-o", out, "--force", "--continue", mine, *options]
        result = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
        return read_charts(mine), read_charts(out), result.output

    return write_on


def test_an_opening_is_kept_and_its_style_goes_on_whatever_its_course_allows(write_on):
    given, song, said = write_on(course("Easy", "2220000022200000", 16))
    (mine,), (whole,) = given.charts, song.charts
    assert (song.title, whole.level, whole.timing) == ("Mine", Level.EASY, mine.timing)
    assert whole.notes[: len(mine.notes)] == mine.notes
    rest = whole.notes[len(mine.notes) :]
    assert len(rest) > 40 and sum(note.kind.is_kat for note in rest) > 0.7 * len(rest)
    assert "retrained on 1" in said


def test_an_opening_under_the_threshold_is_said_to_be_and_goes_on_unadapted(write_on):
    _, song, said = write_on(course("Oni", "2222", 4))
    assert "not retrained" in said and "1024" in said
    assert song == write_on(course("Oni", "2222", 4), "--adapt", "none")[1]


def test_the_threshold_comes_from_the_settings(write_on, home):
    home.mkdir()
    (home / "config.toml").write_text("[partner]\ndelta = 4096\n")
    assert "4096" in write_on(course("Oni", "2222", 16))[2]


@pytest.mark.parametrize(
    ("difficulty", "levels"), [(None, ["easy", "hard"]), ("hard", ["hard"]), ("all", list(Level))]
)
def test_each_chart_is_continued_unless_a_difficulty_is_named(write_on, difficulty, levels):
    options = ["--difficulty", difficulty] if difficulty else []
    courses = course("Easy", "1", 4) + course("Hard", "22", 4)
    _, song, _ = write_on(courses, "--adapt", "none", *options)
    assert [chart.level for chart in song.charts] == levels
    for chart in song.charts:
        assert chart.notes[0].kind.is_kat == (chart.level in ("hard", "oni"))
        assert chart.notes[-1].time_ms > 40_000


@pytest.mark.parametrize(
    ("bars", "option", "cause"), [(4, "--bpm=150", "own timing"), (60, "--seed=0", "right song")]
)
def test_what_cannot_be_meant_is_refused(write_on, tmp_path, bars, option, cause):
    with pytest.raises(InputError, match=cause):
        write_on(course("Oni", "1", bars), option, "--adapt", "none")
    assert not (tmp_path / "out.tja").exists()


def outside(chart, start_ms, end_ms):
    return [note for note in chart.notes if not start_ms <= note.time_ms < end_ms]


def test_a_stretch_is_rewritten_and_all_else_is_kept(write_on):
    courses = course("Easy", "1", 26) + course("Hard", "#GOGOSTART\n2020", 26)
    options = ("--difficulty", "hard", "--from", "0:10", "--to", "20.5", "--adapt", "none")
    given, song, _ = write_on(courses, *options)
    (easy, old), (kept, new) = given.charts, song.charts
    assert kept == easy and replace(song, charts=given.charts, audio_name="") == given
    assert replace(new, notes=old.notes, ai_assisted=False) == old
    assert outside(new, 10_000, 20_500) == outside(old, 10_000, 20_500)
    assert len(new.notes) > len(old.notes)


def test_a_roll_across_the_edge_of_a_stretch_is_kept_whole(write_on):
    roll = "COURSE:Oni\n#START\n1111,\n5,\n0,\n0008,\n" + "1111,\n" * 8 + "#END\n"
    given, song, _ = write_on(roll, "--from", 4, "--adapt", "none")
    assert song.charts[0].notes[:5] == given.charts[0].notes[:5]
    assert song.charts[0].notes[5].time_ms > given.charts[0].notes[4].end_ms
    assert song.charts[0].notes[-1].time_ms > 40_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--from", 30_000), "a bare number is in seconds"),
        (("--to", 9, "--difficulty", "oni"), "no oni chart to rewrite, only easy, hard"),
        (("--stars", 3), "choose it with --difficulty"),
    ],
)
def test_a_stretch_or_rating_that_does_not_fit_the_file_is_refused(write_on, options, cause):
    with pytest.raises(InputError, match=cause):
        write_on(course("Easy", "1", 4) + course("Hard", "22", 4), "--adapt", "none", *options)


def test_rewriting_a_chart_in_place_names_what_is_lost_and_keeps_the_old_file(audio, tmp_path):
    branches = "#BRANCHSTART p,50,80\n#N\n1,\n#M\n11,\n#BRANCHEND\n#LYRIC la\n1111,\n"
    mine = tmp_path / "mine.tja"
    mine.write_text(text := f"BPM:150\nGENRE:Pop\nCOURSE:Oni\n#START\n{branches}#END\n")
    arguments = ["chart", audio, "-o", mine, "--force", "--continue", mine, "--from", 9]
    said = CliRunner().invoke(build_app(), [*map(str, arguments), "--adapt", "none"]).output
    assert "other branches, #LYRIC, GENRE" in said and "mine.tja.bak" in said
    assert (tmp_path / "mine.tja.bak").read_text() == text != mine.read_text()
