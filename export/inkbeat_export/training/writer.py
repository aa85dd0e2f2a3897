"""Training the writer: pretraining on the plentiful data, then fine-tuning.

Songs with both audio and charts of every level are few. Kept for fine-tuning, they are not
memorised, and cross-validating over them repeats only that phase.
"""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from inkbeat_export.networks.writer import Writer, as_batch
from inkbeat_export.training.examples import AugmentedChart, random_crop
from inkbeat_export.training.loop import TrainingPhase, TrainingRun, fit

_PRETRAINING = TrainingPhase("writer", steps=1500, learning_rate=4e-3, weight_decay=0.1)
"""Any longer, and it overfits to the imputed sound, which differs from that of real songs."""
_FINE_TUNING = TrainingPhase("polish", steps=200, learning_rate=5e-4, weight_decay=0.1)
DROPOUT = 0.15

_BATCH = 32
_COMPLETE_SONGS_SHARE = 0.4


def pretrain_writer(writer: Writer, charts: Sequence[AugmentedChart], run: TrainingRun) -> None:
    shares = np.array([0 if each.song.has_audio_and_timing else each.share for each in charts])
    _train(writer, charts, shares, _PRETRAINING, run)


def fine_tune_writer(writer: Writer, charts: Sequence[AugmentedChart], run: TrainingRun) -> Writer:
    """Return a trained copy of the writer."""
    shares = np.array([each.share for each in charts])
    complete = np.array([each.song.has_audio_and_timing for each in charts])
    if shares[complete].any():
        ratio = _COMPLETE_SONGS_SHARE / (1 - _COMPLETE_SONGS_SHARE)
        shares[complete] *= max(ratio * shares[~complete].sum() / shares[complete].sum(), 1)
    writer = copy.deepcopy(writer)
    _train(writer, charts, shares, _FINE_TUNING, run)
    return writer


def _train(
    writer: Writer,
    charts: Sequence[AugmentedChart],
    shares: np.ndarray,
    phase: TrainingPhase,
    run: TrainingRun,
) -> None:
    def loss_of(rng: np.random.Generator) -> Tensor:
        picks = rng.choice(len(charts), _BATCH, p=shares / shares.sum())
        batch = as_batch([random_crop(charts[pick], rng) for pick in picks], run.device)
        return (writer.losses(batch).total * torch.as_tensor(batch.weight)).mean()

    fit(writer.to(run.device), loss_of, phase, run)
