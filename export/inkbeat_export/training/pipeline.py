"""Training a whole model, listener and writer, from a set of songs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import torch

from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.partner.model_file import PartnerModel, shipped_model
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.networks.exporting import export_listener, export_writer, mel_filters
from inkbeat_export.networks.writer import Writer
from inkbeat_export.training.examples import augment_charts
from inkbeat_export.training.listener import train_listener
from inkbeat_export.training.loop import TrainingRun
from inkbeat_export.training.writer import DROPOUT, fine_tune_writer, pretrain_writer

HELD_OUT_EVERY = 7
_MIN_CORPUS_SONGS, _MIN_CHARTS = 20, 40
"""Songs for a new listener, and charts of each level for a new writer."""


def without_held_out(songs: Sequence[DatasetSong]) -> list[DatasetSong]:
    """Leave out every seventh song of the corpus, so that some are left to measure the model on."""
    corpus = [song for song in songs if song.from_corpus]
    held_out = corpus[::HELD_OUT_EVERY] if len(corpus) >= HELD_OUT_EVERY else []
    return [song for song in songs if song not in held_out]


def train_model(
    songs: Sequence[DatasetSong], run: TrainingRun, log: Callable[[str], object]
) -> PartnerModel:
    """Train afresh each half that the songs are enough for. Otherwise build on the shipped one."""
    corpus = [song for song in songs if song.from_corpus]
    if len(corpus) >= _MIN_CORPUS_SONGS:
        log(f"Training a new listener on {len(corpus)} songs of the corpus")
        listen = export_listener(train_listener(corpus, run))
        model = PartnerModel(mel_filters(), listen, read=b"", write=b"", weights={})
    else:
        log(f"Keeping the shipped listener: a new one needs {_MIN_CORPUS_SONGS} TaikoNation songs")
        model = shipped_model()
    return Trainer(model, songs, run, log).fine_tune()


def enough_for_new_writer(songs: Sequence[DatasetSong]) -> bool:
    levels = [
        chart.level for song in songs if not song.has_audio_and_timing for chart in song.charts
    ]
    return min(levels.count(level) for level in Level) >= _MIN_CHARTS


class Trainer:
    """Pretrains a writer for `model`'s listener or takes the shipped one, and fine-tunes it."""

    def __init__(
        self,
        model: PartnerModel,
        songs: Sequence[DatasetSong],
        run: TrainingRun,
        log: Callable[[str], object],
    ) -> None:
        analyses = {song: song.analyse(model) for song in songs if song.mel is not None}
        self._charts = augment_charts(songs, analyses, run.seed)
        if not self._charts:
            raise InputError("no song has a steady beat, so the writer has nothing to learn")
        self._model, self._songs, self._run = model, songs, run
        torch.manual_seed(run.seed)
        if enough_for_new_writer(songs):
            log(f"Training a new writer on {len(self._charts)} charts")
            self._trained_on_before: tuple[str, ...] = ()
            self._writer = Writer(DROPOUT)
            pretrain_writer(self._writer, self._charts, run)
        else:
            log(f"Teaching the shipped writer {len(self._charts)} more charts")
            self._trained_on_before = shipped_model().trained_on
            self._writer = Writer.from_weights(shipped_model().weights, DROPOUT)

    def fine_tune(self, left_out: Collection[DatasetSong] = ()) -> PartnerModel:
        """Return a fine-tuned copy. Only songs with audio and timing can be `left_out`."""
        charts = [e._replace(share=0.0) if e.song in left_out else e for e in self._charts]
        writer = fine_tune_writer(self._writer, charts, self._run)
        fingerprints = {
            each for song in self._songs if song not in left_out for each in song.fingerprints
        }
        trained_on = tuple(
            sorted({*self._model.trained_on, *self._trained_on_before, *fingerprints})
        )
        read, write = export_writer()
        return replace(
            self._model, read=read, write=write, weights=writer.weights(), trained_on=trained_on
        )
