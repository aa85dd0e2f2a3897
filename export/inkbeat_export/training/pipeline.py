"""From songs to a model."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import torch

from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.partner.model_file import PartnerModel, shipped_model
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.networks.exporting import export_listener, export_writer, mel_filters
from inkbeat_export.networks.writer import Writer
from inkbeat_export.training import writer as writing
from inkbeat_export.training.examples import make_examples
from inkbeat_export.training.listener import train_listener
from inkbeat_export.training.loop import TrainingRun

HELD_OUT_EVERY = 7
_ENOUGH_CORPUS, _ENOUGH_CHARTS = 20, 40
"""Songs for a new listener, and charts of each level for a new writer."""


def without_held_out(songs: Sequence[DatasetSong]) -> list[DatasetSong]:
    """Leave out every seventh song of the corpus, so that some are left to measure the model on."""
    corpus = [song for song in songs if song.from_corpus]
    held_out = corpus[::HELD_OUT_EVERY] if len(corpus) >= HELD_OUT_EVERY else []
    return [song for song in songs if song not in held_out]


def train_model(
    songs: Sequence[DatasetSong], run: TrainingRun, say: Callable[[str], object]
) -> PartnerModel:
    """Train afresh each half that the songs are enough for. Otherwise build on the shipped one."""
    corpus = [song for song in songs if song.from_corpus]
    if len(corpus) >= _ENOUGH_CORPUS:
        say(f"Training a new listener on {len(corpus)} songs of the corpus")
        listen = export_listener(train_listener(corpus, run))
        model = PartnerModel(mel_filters(), listen, read=b"", write=b"", weights={})
    else:
        say(f"Keeping the shipped listener: a new one needs {_ENOUGH_CORPUS} TaikoNation songs")
        model = shipped_model()
    return Trainer(model, songs, run, say).graduate()


def enough_for_a_writer(songs: Sequence[DatasetSong]) -> bool:
    levels = [chart.level for song in songs if not song.is_whole for chart in song.charts]
    return min(levels.count(level) for level in Level) >= _ENOUGH_CHARTS


class Trainer:
    """A writer for `model`'s listener that has had the long course, or else the shipped one."""

    def __init__(
        self,
        model: PartnerModel,
        songs: Sequence[DatasetSong],
        run: TrainingRun,
        say: Callable[[str], object],
    ) -> None:
        hearings = {song: song.analyse(model) for song in songs if song.mel is not None}
        self._examples = make_examples(songs, hearings, run.seed)
        if not self._examples:
            raise InputError("no song has a steady beat, so the writer has nothing to learn")
        self._model, self._songs, self._run = model, songs, run
        torch.manual_seed(run.seed)
        if enough_for_a_writer(songs):
            say(f"Training a new writer on {len(self._examples)} charts")
            self._learnt_before: tuple[str, ...] = ()
            self._writer = Writer(writing.DROPOUT)
            writing.take_long_course(self._writer, self._examples, run)
        else:
            say(f"Teaching the shipped writer {len(self._examples)} more charts")
            self._learnt_before = shipped_model().trained_on
            self._writer = Writer.from_weights(shipped_model().weights, writing.DROPOUT)

    def graduate(self, left_out: Collection[DatasetSong] = ()) -> PartnerModel:
        """Return the model after the short course. Only whole songs can be `left_out`."""
        examples = [e._replace(share=0.0) if e.song in left_out else e for e in self._examples]
        writer = writing.after_short_course(self._writer, examples, self._run)
        marks = {mark for song in self._songs if song not in left_out for mark in song.fingerprints}
        learnt = tuple(sorted({*self._model.trained_on, *self._learnt_before, *marks}))
        read, write = export_writer()
        return replace(
            self._model, read=read, write=write, weights=writer.weights(), trained_on=learnt
        )
