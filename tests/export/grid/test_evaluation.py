import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.model_file import shipped_model
from inkbeat_export.data.folders import read_songs
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.grid.evaluation import evaluate_grid


def score(found):
    times_ms = sorted([*range(0, 40_000, 100), *range(50, 40_000, 400)])
    chart = Chart("Oni", Level.ONI, Timing.steady(150), tuple(Note(t, Kind.DON) for t in times_ms))
    (scored,) = evaluate_grid(
        [DatasetSong("Song", (chart,), np.zeros((1800, 80)), FoundGrid(found, 1))]
    )
    return scored


@pytest.mark.parametrize("bpm", [150, 300])
def test_the_true_grid_scores_full_marks_whatever_lies_on_finer_ticks(bpm):
    scored = score(Timing.steady(bpm, 4))
    assert (scored.bpm_error, scored.notes_on_ticks, scored.bar_lines) == (0, 1, 1)
    assert scored.notes_on_ticks_at_120 < 0.5


def test_a_missed_downbeat_loses_the_bar_lines_and_keeps_the_ticks():
    scored = score(Timing.steady(150, 400))
    assert (scored.notes_on_ticks, scored.bar_lines) == (1, 0)


def test_a_late_grid_loses_the_ticks():
    assert score(Timing.steady(150, 15)).notes_on_ticks == 0


def test_real_songs_get_the_grid_of_their_human_charts(real_data):
    songs = read_songs([real_data / "songs"], shipped_model().mel_filters, print)
    scores = evaluate_grid(songs)
    assert len(scores) == len(songs)
    for scored in scores:
        assert scored.bpm_error <= 0.02, scored
        assert scored.notes_on_ticks >= 0.95, scored
        assert scored.bar_lines >= 0.9, scored
