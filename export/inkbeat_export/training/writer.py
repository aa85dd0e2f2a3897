"""Training the writer: a long course on all that is plentiful, then a short one on whole songs.

Songs with both audio and charts of every level are few. Kept for the short course, they are not
learnt by heart, and cross-validating over them repeats only that course.
"""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from inkbeat_export.networks.writer import Writer, as_batch
from inkbeat_export.training.examples import AugmentedChart, crop_of
from inkbeat_export.training.loop import TrainingPhase, TrainingRun, fit

LONG_COURSE = TrainingPhase("writer", steps=1500, learning_rate=4e-3, weight_decay=0.1)
"""Any longer, and it learns the ways of the borrowed sound, which real songs do not share."""
SHORT_COURSE = TrainingPhase("polish", steps=200, learning_rate=5e-4, weight_decay=0.1)
DROPOUT = 0.15

_BATCH = 32
_WHOLE_SONGS_SHARE = 0.4


def take_long_course(writer: Writer, examples: Sequence[AugmentedChart], run: TrainingRun) -> None:
    shares = np.array([0 if each.song.is_whole else each.share for each in examples])
    _train(writer, examples, shares, LONG_COURSE, run)


def after_short_course(
    writer: Writer, examples: Sequence[AugmentedChart], run: TrainingRun
) -> Writer:
    """Return a trained copy of the writer."""
    shares = np.array([each.share for each in examples])
    whole = np.array([each.song.is_whole for each in examples])
    if shares[whole].any():
        odds = _WHOLE_SONGS_SHARE / (1 - _WHOLE_SONGS_SHARE)
        shares[whole] *= max(odds * shares[~whole].sum() / shares[whole].sum(), 1)
    writer = copy.deepcopy(writer)
    _train(writer, examples, shares, SHORT_COURSE, run)
    return writer


def _train(
    writer: Writer,
    examples: Sequence[AugmentedChart],
    shares: np.ndarray,
    stage: TrainingPhase,
    run: TrainingRun,
) -> None:
    def loss_of(generator: np.random.Generator) -> Tensor:
        picks = generator.choice(len(examples), _BATCH, p=shares / shares.sum())
        batch = as_batch([crop_of(examples[pick], generator) for pick in picks], run.device)
        return (writer.losses(batch).total * torch.as_tensor(batch.weight)).mean()

    fit(writer.to(run.device), loss_of, stage, run)
