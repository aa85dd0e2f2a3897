"""One retraining, checked on the visitor's own held-out bars."""

import numpy as np
import torch

from inkbeat.partner.adaptation.messages import Outcome, Reply, Request, Verdict, Weights
from inkbeat.partner.writing.lesson import Lesson, make_lesson
from inkbeat_export.networks.writer import Writer, as_batch

_TASTES = ("style", "tick_taste", "figure_taste")


class Retrainer:
    def __init__(self, base: Weights) -> None:
        self._base = base
        self._writer = Writer.from_weights(base).requires_grad_(False)
        self._tastes = {name: getattr(self._writer, name).requires_grad_() for name in _TASTES}
        torch.optim.Adam(self._tastes.values())

    def retrain(self, request: Request) -> Reply:
        if sum(len(each.chart.notes) for each in request.teachings) < 4:
            return Reply(Outcome(Verdict.TOO_LITTLE), {}, {})
        lessons = [make_lesson(*each[:3]) for each in request.teachings]
        held = [(each.start_ms // 2000) % 4 == 2 for each in lessons]
        pairs = list(zip(lessons, held, strict=True))
        checks = [each._replace(weight=each.weight * out) for each, out in pairs]
        trial = self._fit(
            [each._replace(weight=each.weight * ~out) for each, out in pairs], request
        )
        new = self._loss(checks).item()
        self._set(request.rival)
        old = self._loss(checks).item()
        if not new < old:
            return Reply(Outcome(Verdict.NO_BETTER), {}, {})
        return Reply(Outcome(Verdict.LEARNT, 1 - new / old), self._fit(lessons, request), trial)

    def _set(self, weights: Weights) -> None:
        for name, taste in self._tastes.items():
            taste.data = torch.tensor(weights.get(name, self._base[name]))

    def _loss(self, lessons: list[Lesson]) -> torch.Tensor:
        total = torch.zeros(())
        for lesson in filter(lambda each: len(each.weight), lessons):
            batch = as_batch([lesson])
            losses = self._writer.losses(batch)
            total = total + ((losses.write + losses.read) * batch.weight).sum()
        return total

    def _fit(self, lessons: list[Lesson], request: Request) -> Weights:
        self._set({})
        optimiser = torch.optim.Adam(self._tastes.values(), 2 * request.recipe.learning_rate)
        for _ in range(request.recipe.epochs):
            optimiser.zero_grad()
            pull = sum(taste.square().sum() for taste in self._tastes.values())
            (self._loss(lessons) + 4 * pull).backward()
            optimiser.step()
        return {name: np.array(taste.detach()) for name, taste in self._tastes.items()}
