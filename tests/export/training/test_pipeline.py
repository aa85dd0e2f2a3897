from dataclasses import replace

import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.partner.composer import Partner
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.mel import mel_frames
from inkbeat.partner.model_file import shipped_model
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.evaluation.report import evaluate
from inkbeat_export.grid.synthesis import steady_beats, synthesise
from inkbeat_export.training import imputation, pipeline
from inkbeat_export.training.loop import TrainingRun

TIMING = Timing.steady(150)
BEATS_MS = steady_beats(150, 0, 16_000)
KATS = tuple(Note(time_ms, Kind.KAT) for time_ms in BEATS_MS.tolist())
CHARTS = tuple(Chart(level.value, level, TIMING, KATS) for level in Level)


@pytest.fixture(scope="module")
def song():
    return DatasetSong("Ours", CHARTS, mel_frames(synthesise(BEATS_MS, 1)), FoundGrid(TIMING, 1))


def quietly(line):
    pass


def report(song, model, folds=0):
    return evaluate([song], model, seed=0, variety=0.2, folds=folds, log=quietly).figures


def test_a_venues_charts_fine_tune_the_shipped_writer_and_then_count_as_trained_on(song):
    model = pipeline.train_model([song], TrainingRun(effort=0.05), quietly)
    assert model.listen == shipped_model().listen
    before, after = report(song, shipped_model()), report(song, model)
    assert (before["onset_f1_songs"], after["onset_f1_songs"]) == ("unseen", "trained_on")
    accuracies = (
        figures["charts"][basis]["oni"]["colour_accuracy"]
        for figures, basis in ((before, "unseen"), (after, "trained_on"))
    )
    assert next(accuracies) < next(accuracies)
    assert replace(song, title="Renamed").in_training_set(model)
    with pytest.raises(InputError, match="every folder"):
        report(song, model, folds=2)


def test_charts_alone_can_be_learnt_from(monkeypatch):
    monkeypatch.setattr(imputation, "_SYNTHETIC_BPM", [150])
    model = pipeline.train_model(
        [DatasetSong("No audio", CHARTS)], TrainingRun(effort=0.01), quietly
    )
    assert not np.array_equal(model.weights["mix.bias"], shipped_model().weights["mix.bias"])


def test_enough_data_trains_both_networks_afresh(song, monkeypatch):
    monkeypatch.setattr(pipeline, "_MIN_CORPUS_SONGS", 1)
    monkeypatch.setattr(pipeline, "_MIN_CHARTS", 1)
    labels = np.zeros(len(song.mel), int)
    labels[(BEATS_MS // 23).astype(int)] = 2
    songs = [replace(song, charts=CHARTS[3:], labels=labels), DatasetSong("No audio", CHARTS)]
    model = pipeline.train_model(songs, TrainingRun(effort=1e-4), quietly)
    assert model.listen != shipped_model().listen
    assert set(model.trained_on) == {
        fingerprint for each in songs for fingerprint in each.fingerprints
    }
    assert Partner(model).compose(song.analyse(model), TIMING, Level.ONI, seed=0).notes


def test_every_seventh_corpus_song_is_held_out():
    corpus = [DatasetSong(str(number), CHARTS, labels=np.zeros(1)) for number in range(8)]
    ours = DatasetSong("Ours", CHARTS)
    assert pipeline.without_held_out([*corpus, ours]) == [*corpus[1:7], ours]
