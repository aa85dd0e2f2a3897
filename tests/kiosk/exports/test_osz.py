import numpy as np
import soundfile

from inkbeat.chart.formats import read_charts
from inkbeat.chart.formats.stored import set_to_json
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.exports.osz import MAX_FILES, export_path, start_export

CHART = Chart("Oni", Level.ONI, Timing.steady(120), (Note(500, Kind.KAT),))
STORED = set_to_json(ChartSet("../夜", "Artist", (CHART,))).encode()


def test_the_oldest_export_makes_way_and_other_files_stay(home, tmp_path):
    soundfile.write(audio := tmp_path / "song.flac", np.sin(np.arange(48_000) / 9) / 2, 48_000)
    older = [export_path(home, "Old", 86_400 * day, "a") for day in range(1, MAX_FILES + 1)]
    path = export_path(home, "../夜", 1e9, "b")
    path.parent.mkdir(parents=True)
    for file in (*older, own := path.with_name("0 mine.osz")):
        file.touch()
    assert start_export(STORED, audio, path).result()
    assert read_charts(path).charts[0].notes == CHART.notes
    assert set((home / "exports").iterdir()) == {*older[1:], own, path}


def test_a_failure_is_logged_with_its_cause(home, caplog):
    assert not start_export(STORED, home / "gone.ogg", export_path(home, "Song", 0, "a")).result()
    assert "gone.ogg" in caplog.text
