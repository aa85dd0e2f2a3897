"""Training the writer: a long course on all that is plentiful, then a short one on whole songs.

Songs with both audio and charts of every level are few. Kept for the short course, they are not
learnt by heart, and cross-validating over them repeats only that course.
"""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from inkbeat_export.networks.writer import STYLE, Writer, as_batch
from inkbeat_export.training.examples import Example, crop_of
from inkbeat_export.training.loop import Run, Stage, fit

LONG_COURSE = Stage("writer", steps=3000, learning_rate=4e-3, weight_decay=0.1)
SHORT_COURSE = Stage("polish", steps=200, learning_rate=5e-4, weight_decay=0.1)
DROPOUT = 0.15

_BATCH = 32
_WHOLE_SONGS_SHARE = 0.25
_STYLED, _STYLE_NOISE, _STYLE_COST = 0.5, 0.3, 0.004
_STYLE_GAIN = 4
"""A chart is seldom drawn, so its style has to move further each time than other weights do."""


class Pupil(nn.Module):
    """A writer in training. Each example has a style of its own, which is used half the time."""

    def __init__(self, writer: Writer, examples: Sequence[Example]) -> None:
        super().__init__()
        self.writer = writer
        self.styles = nn.Parameter(torch.zeros(len(examples), 1, STYLE))
        for taste in (writer.style, writer.figure_taste):
            taste.requires_grad_(False)


def take_long_course(pupil: Pupil, examples: Sequence[Example], run: Run) -> None:
    shares = np.array([0 if each.song.is_whole else each.share for each in examples])
    _train(pupil, examples, shares, LONG_COURSE, run)


def after_short_course(pupil: Pupil, examples: Sequence[Example], run: Run) -> Writer:
    """Return a trained copy of the pupil's writer."""
    shares = np.array([each.share for each in examples])
    whole = np.array([each.song.is_whole for each in examples])
    if shares[whole].any():
        odds = _WHOLE_SONGS_SHARE / (1 - _WHOLE_SONGS_SHARE)
        shares[whole] *= max(odds * shares[~whole].sum() / shares[whole].sum(), 1)
    pupil = copy.deepcopy(pupil)
    _train(pupil, examples, shares, SHORT_COURSE, run)
    return pupil.writer


def _train(
    pupil: Pupil, examples: Sequence[Example], shares: np.ndarray, stage: Stage, run: Run
) -> None:
    def loss_of(generator: np.random.Generator) -> Tensor:
        picks = generator.choice(len(examples), _BATCH, p=shares / shares.sum())
        batch = as_batch([crop_of(examples[pick], generator) for pick in picks], run.device)
        style = _STYLE_GAIN * pupil.styles[torch.as_tensor(picks)]
        used = torch.rand_like(style[..., :1]) < _STYLED
        losses = pupil.writer.losses(batch, used * (style + _STYLE_NOISE * torch.randn_like(style)))
        total = (losses.write + losses.read + losses.ornaments / 2) * torch.as_tensor(batch.weight)
        return total.mean() + _STYLE_COST * style.square().sum(2).mean()

    fit(pupil.to(run.device), loss_of, stage, run)
