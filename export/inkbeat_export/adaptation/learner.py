"""The writer in torch, as retraining needs it: training steps, biases and predictions."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from inkbeat.partner.adaptation.messages import Weights
from inkbeat.partner.recipe import Recipe
from inkbeat.partner.writing.example import Example
from inkbeat.partner.writing.figures import STRUCK, TICKS
from inkbeat_export.adaptation.music_bias import RemainingSong
from inkbeat_export.adaptation.phrases import Phrases
from inkbeat_export.adaptation.taste import FigureProbabilities
from inkbeat_export.networks.writer import Writer

_MAX_STEPS = 12
"""Bounds both the wait and how far the weights can move."""
_BETAS = (0.7, 0.99)
_BIG_ROWS = slice(-len(TICKS) - 2, -2)
_MIN_PROBABILITY = 1e-12


class WriterPredictions(NamedTuple):
    """The writer's predictions for the charted pulses, beside what the visitor played."""

    read: FigureProbabilities
    write: FigureProbabilities
    figures: np.ndarray
    big_probabilities: np.ndarray
    big: np.ndarray
    """These two have an entry for each note."""

    @property
    def loss(self) -> float:
        return self.read.loss(self.figures) + self.write.loss(self.figures)


class TrainableWriter:
    """One torch writer whose weights are replaced, trained and biased in place."""

    def __init__(self, base: Weights) -> None:
        self._base = base
        self._writer = Writer.from_weights(base)
        named = dict(self._writer.named_parameters())
        self._arrays = {name: each.detach().numpy() for name, each in named.items()}
        self._trained: list[Tensor] = [each for each in named.values() if each.requires_grad]

    def use(self, weights: Weights) -> None:
        """Load these weights, and the base's for any others."""
        for name, array in self._arrays.items():
            array[...] = weights.get(name, self._base[name])

    def weights(self) -> Weights:
        return self._writer.weights()

    def train(self, phrases: Phrases, recipe: Recipe) -> None:
        """Take a few small steps of Adam, whose class would take a second longer to import."""
        rng = np.random.default_rng(0)
        charted = np.flatnonzero(phrases.examples.weight.any(axis=1))
        each_epoch = -(-len(charted) // recipe.batch_size)
        epochs = (
            np.array_split(rng.permutation(charted), each_epoch) for _ in range(recipe.epochs)
        )
        batches = [batch for epoch in epochs for batch in epoch][:_MAX_STEPS]
        means, squares = ([torch.zeros_like(each) for each in self._trained] for _ in range(2))
        steps = [torch.zeros(()) for _ in self._trained]
        for done, batch in enumerate(batches):
            examples = Example._make(map(torch.from_numpy, phrases.pick(batch).examples))
            loss = (self._writer.losses(examples).total * torch.as_tensor(examples.weight)).sum()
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

    def add_figure_taste(self, logits: np.ndarray, features: slice = slice(None)) -> None:
        self._arrays["figure_taste"][features] += logits

    def add_big_taste(self, logits: float) -> None:
        self._arrays["read_head.bias"][_BIG_ROWS] += logits

    @torch.no_grad()
    def predict(self, phrases: Phrases) -> WriterPredictions:
        music, level_index, recalled, cues = map(torch.as_tensor, phrases.examples[:4])
        context, read, ornaments = self._writer.read(music, level_index)
        write, _ = self._writer.write(context, read, recalled, cues, None)
        charted = phrases.examples.weight > 0
        figures, place = phrases.examples.figures[charted], phrases.place[charted]
        struck, rows = STRUCK[figures] > 0, torch.from_numpy(charted)
        return WriterPredictions(
            FigureProbabilities(_softmax(read[rows]), place),
            FigureProbabilities(_softmax(write[rows]), place),
            figures,
            ornaments[rows][:, : len(TICKS)].sigmoid().numpy()[struck],
            phrases.examples.big[charted][struck],
        )

    @torch.no_grad()
    def read_song(self, remaining: RemainingSong) -> FigureProbabilities:
        music = torch.from_numpy(remaining.music).unsqueeze(0)
        _, read, _ = self._writer.read(music, torch.full(music.shape[:2], remaining.level_index))
        return FigureProbabilities(_softmax(read[0]), remaining.place).pick(remaining.sounding)


def _softmax(logits: Tensor) -> np.ndarray:
    return logits.double().softmax(-1).numpy().clip(_MIN_PROBABILITY)
