"""From songs to a model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import torch

from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.partner.model_file import Model, shipped_model
from inkbeat_export.data.song import Song
from inkbeat_export.networks.exporting import export_listener, export_writer, mel_filters
from inkbeat_export.networks.writer import Writer
from inkbeat_export.training import writing
from inkbeat_export.training.listening import train_listener
from inkbeat_export.training.loop import Run, Stage

HELD_OUT_EVERY = 7
_ENOUGH_CORPUS, _ENOUGH_CHARTS = 20, 40
"""Songs for a new listener, and charts of each level for a new writer."""
_REFRESH = Stage("writer", steps=300, learning_rate=3e-4, weight_decay=0.0)


def without_held_out(songs: Sequence[Song]) -> list[Song]:
    """Leave out every seventh song of the corpus, so that some are left to measure the model on."""
    corpus = [song for song in songs if song.from_corpus]
    held_out = corpus[::HELD_OUT_EVERY] if len(corpus) >= HELD_OUT_EVERY else []
    return [song for song in songs if song not in held_out]


def train_model(songs: Sequence[Song], run: Run, say: Callable[[str], object]) -> Model:
    """Train afresh each half that the songs are enough for. Otherwise build on the shipped one."""
    corpus = [song for song in songs if song.from_corpus]
    if len(corpus) >= _ENOUGH_CORPUS:
        say(f"Training a new listener on {len(corpus)} songs of the corpus")
        listen = export_listener(train_listener(corpus, run))
        model = Model(mel_filters(), listen, read=b"", write=b"", weights={})
    else:
        say(f"Keeping the shipped listener: a new one needs {_ENOUGH_CORPUS} TaikoNation songs")
        model = shipped_model()
    return with_writer(model, songs, run, say)


def with_writer(
    model: Model,
    songs: Sequence[Song],
    run: Run,
    say: Callable[[str], object],
    *,
    afresh: bool = False,
) -> Model:
    """Return `model` with a writer trained on `songs`. `afresh` rules out the shipped writer."""
    levels = [chart.level for song in songs for chart in song.charts]
    enough = min(levels.count(level) for level in Level) >= _ENOUGH_CHARTS
    if afresh and not enough:
        raise InputError(f"a new writer needs {_ENOUGH_CHARTS} charts of each level to learn from")
    hearings = {song: song.heard_by(model) for song in songs if song.mel is not None}
    examples = writing.make_examples(songs, hearings, run.seed)
    if not examples:
        raise InputError("no song has a steady beat, so there is nothing for the writer to learn")
    learnt = {*model.learnt, *(mark for song in songs for mark in song.fingerprints)}
    torch.manual_seed(run.seed)
    if enough:
        say(f"Training a new writer on {len(examples)} charts")
        writer, stage = Writer(writing.DROPOUT), writing.STAGE
    else:
        say(f"Teaching the shipped writer {len(examples)} more charts")
        writer, stage = Writer.from_weights(shipped_model().weights, writing.DROPOUT), _REFRESH
        learnt.update(shipped_model().learnt)
    writing.train_writer(writer, examples, stage, run)
    read, write = export_writer()
    weights = writer.weights()
    return replace(model, read=read, write=write, weights=weights, learnt=tuple(sorted(learnt)))
