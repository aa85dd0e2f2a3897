import pytest

from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level


@pytest.fixture
def write(run, audio, tmp_path):
    def write(*options):
        run("chart", audio, "-o", tmp_path / "out.tja", *options)
        return read_charts(tmp_path / "out.tja").charts

    return write


def test_every_level_is_written_at_the_songs_tempo(write):
    charts = write()
    assert [chart.level for chart in charts] == list(Level)
    assert {chart.timing.tempos[0].bpm for chart in charts} == {150}


def test_a_difficulty_is_taken_in_any_letter_case(write):
    assert [chart.level for chart in write("--difficulty", "HARD")] == [Level.HARD]


def test_a_given_offset_is_a_bar_line_of_the_found_tempo(write):
    (chart,) = write("--difficulty", "easy", "--offset", 800)
    assert list(chart.timing.bar_lines(700, 2500)) == pytest.approx([800, 2400])
