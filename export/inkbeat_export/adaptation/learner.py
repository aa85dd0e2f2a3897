"""The writer in torch, with the few ways in which retraining looks at it and changes it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from inkbeat.partner.adaptation.messages import Weights
from inkbeat.partner.adaptation.recipe import Recipe
from inkbeat.partner.writing.example import Example
from inkbeat.partner.writing.figures import STRUCK, TICKS
from inkbeat_export.adaptation.music_bias import RemainingSong
from inkbeat_export.adaptation.phrases import Phrases
from inkbeat_export.adaptation.taste import FigureProbabilities
from inkbeat_export.networks.writer import Writer

_MOST_STEPS = 12
"""Bounds both the wait and how far the weights can move."""
_BETAS = (0.7, 0.99)
_BIG_ROWS = slice(-len(TICKS) - 2, -2)
_LEAST_CHANCE = 1e-12


class WriterPredictions(NamedTuple):
    """The writer's view of the taught pulses, beside what the visitor played."""

    read: FigureProbabilities
    write: FigureProbabilities
    figures: np.ndarray
    big_chances: np.ndarray
    big: np.ndarray
    """These two have an entry for each note."""

    @property
    def loss(self) -> float:
        return self.read.loss(self.figures) + self.write.loss(self.figures)


class TrainableWriter:
    def __init__(self, base: Weights) -> None:
        self._base = base
        self._writer = Writer.from_weights(base)
        named = dict(self._writer.named_parameters())
        self._arrays = {name: each.detach().numpy() for name, each in named.items()}
        self._trained: list[Tensor] = [each for each in named.values() if each.requires_grad]

    def use(self, weights: Weights) -> None:
        """Take on these weights, and the base's for any others."""
        for name, array in self._arrays.items():
            array[...] = weights.get(name, self._base[name])

    def weights(self) -> Weights:
        return self._writer.weights()

    def descend(self, phrases: Phrases, recipe: Recipe) -> None:
        """Take a few small steps of Adam, whose class would take a second longer to import."""
        generator = np.random.default_rng(0)
        taught = np.flatnonzero(phrases.lessons.weight.any(axis=1))
        each_epoch = -(-len(taught) // recipe.batch_size)
        epochs = (
            np.array_split(generator.permutation(taught), each_epoch) for _ in range(recipe.epochs)
        )
        batches = [batch for epoch in epochs for batch in epoch][:_MOST_STEPS]
        means, squares = ([torch.zeros_like(each) for each in self._trained] for _ in range(2))
        steps = [torch.zeros(()) for _ in self._trained]
        for done, batch in enumerate(batches):
            lessons = Example._make(map(torch.from_numpy, phrases.pick(batch).lessons))
            loss = (self._writer.losses(lessons).total * torch.as_tensor(lessons.weight)).sum()
            gradients = list(torch.autograd.grad(loss, self._trained))
            with torch.no_grad():
                adam(
                    *(self._trained, gradients, means, squares, [], steps),
                    lr=recipe.learning_rate * min(1, 2 * (1 - done / len(batches))),
                    beta1=_BETAS[0],
                    beta2=_BETAS[1],
                    eps=1e-8,
                    weight_decay=0,
                    amsgrad=False,
                    maximize=False,
                    fused=True,
                )

    def add_figure_taste(self, log_odds: np.ndarray, features: slice = slice(None)) -> None:
        self._arrays["figure_taste"][features] += log_odds

    def add_big_taste(self, log_odds: float) -> None:
        self._arrays["read_head.bias"][_BIG_ROWS] += log_odds

    @torch.no_grad()
    def see(self, phrases: Phrases) -> WriterPredictions:
        music, grade, recalled, cues = map(torch.as_tensor, phrases.lessons[:4])
        context, read, ornaments = self._writer.read(music, grade)
        write, _ = self._writer.write(context, read, recalled, cues, None)
        taught = phrases.lessons.weight > 0
        figures, place = phrases.lessons.figures[taught], phrases.place[taught]
        struck, rows = STRUCK[figures] > 0, torch.from_numpy(taught)
        return WriterPredictions(
            FigureProbabilities(_chances(read[rows]), place),
            FigureProbabilities(_chances(write[rows]), place),
            figures,
            ornaments[rows][:, : len(TICKS)].sigmoid().numpy()[struck],
            phrases.lessons.big[taught][struck],
        )

    @torch.no_grad()
    def odds_of(self, ahead: RemainingSong) -> FigureProbabilities:
        music = torch.from_numpy(ahead.music).unsqueeze(0)
        _, read, _ = self._writer.read(music, torch.full(music.shape[:2], ahead.grade))
        return FigureProbabilities(_chances(read[0]), ahead.place).pick(ahead.sounding)


def _chances(log_odds: Tensor) -> np.ndarray:
    return log_odds.double().softmax(-1).numpy().clip(_LEAST_CHANCE)
