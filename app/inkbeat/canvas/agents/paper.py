"""The two agents of the paper "Drawing with AI": nine bandits, and the random control."""

from collections.abc import Collection, Sequence

import numpy as np

from inkbeat.canvas.agents.agent import UNIFORM, Agent, Floats
from inkbeat.canvas.grid import CENTRE, COLOURS, CORNERS
from inkbeat.canvas.settings import PaperSettings

_CORNERS_BESIDE = {1: (0, 2), 3: (0, 6), 5: (2, 8), 7: (6, 8)}


class RandomAgent(Agent):
    """The control of a study: it draws every colour uniformly."""

    def _choose(self) -> list[int]:
        return self._rng.integers(COLOURS, size=9).tolist()

    def _update(self, slot: int, weight: float, hidden: Collection[int]) -> None:
        """The control learns nothing."""


class PaperAgent(Agent):
    """One ε-greedy bandit for each slot, with an arm for each colour, valued at its mean reward."""

    def __init__(self, seed: int | None, settings: PaperSettings) -> None:
        super().__init__(seed)
        self._settings = settings
        self.values = np.full((9, COLOURS), settings.initial_value)
        self._counts = np.zeros((9, COLOURS))

    def taste(self) -> Floats:
        best = self._best()
        greedy = (best / best.sum(axis=1, keepdims=True)).mean(axis=0)
        return self._settings.epsilon * UNIFORM + (1 - self._settings.epsilon) * greedy

    def memory(self) -> list[float]:
        return np.stack([self.values, self._counts]).ravel().tolist()

    def recall(self, memory: Sequence[float]) -> None:
        self.values, self._counts = np.reshape(memory, (2, 9, COLOURS))

    def _best(self) -> Floats:
        if self._settings.ties == "first":
            return np.eye(COLOURS)[self.values.argmax(axis=1)]
        return (self.values == self.values.max(axis=1, keepdims=True)).astype(float)

    def _choose(self) -> list[int]:
        greedy = (self._best() + self._rng.random((9, COLOURS))).argmax(axis=1)
        exploring = self._rng.random(9) < self._settings.epsilon
        return np.where(exploring, self._rng.integers(COLOURS, size=9), greedy).tolist()

    def _update(self, slot: int, weight: float, hidden: Collection[int]) -> None:
        settings = self._settings
        if slot == CENTRE:
            rewards = {slot: settings.stay_reward}
        elif slot in CORNERS:
            rewards = {slot: settings.diagonal_reward}
        else:
            rewards = dict.fromkeys(_CORNERS_BESIDE[slot], settings.beside_reward)
            rewards[slot] = settings.direct_reward
        for bandit, reward in rewards.items():
            arm = bandit, self._offer[bandit]
            self._counts[arm] += 1
            self.values[arm] += (reward - self.values[arm]) / self._counts[arm]
