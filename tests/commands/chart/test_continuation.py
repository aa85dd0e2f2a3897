import pytest
from typer.testing import CliRunner

from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.commands import build_app
from inkbeat.errors import InputError


def course(name, bar, bars):
    return f"COURSE:{name}\n#START\n" + f"{bar},\n" * bars + "#END\n"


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
    assert len(rest) > 40 and sum(note.kind.is_kat for note in rest) > 0.9 * len(rest)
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
