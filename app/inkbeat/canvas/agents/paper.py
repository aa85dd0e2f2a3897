"""The two agents of "Drawing with AI": nine ε-greedy bandits, and the random control."""

from collections.abc import Collection, Sequence

import numpy as np

from inkbeat.canvas.agents.agent import EVEN, Agent, Floats
from inkbeat.canvas.grid import CENTRE, COLOURS, CORNERS
from inkbeat.canvas.settings import PaperSettings

_CORNERS_BESIDE = {1: (0, 2), 3: (0, 6), 5: (2, 8), 7: (6, 8)}


class RandomAgent(Agent):
    def _choose(self) -> list[int]:
        return self._random.integers(COLOURS, size=9).tolist()

    def _update(self, slot: int, weight: float, hidden: Collection[int]) -> None:
        """The control learns nothing."""


class PaperAgent(Agent):
    """One bandit a slot, with an arm a colour, whose value is the mean of its rewards."""

    def __init__(self, seed: int | None, settings: PaperSettings) -> None:
        super().__init__(seed)
        self._settings = settings
        self.values = np.full((9, COLOURS), settings.initial_value)
        self._counts = np.zeros((9, COLOURS))

    def taste(self) -> Floats:
        best = self._best()
        greedy = (best / best.sum(axis=1, keepdims=True)).mean(axis=0)
        return self._settings.epsilon * EVEN + (1 - self._settings.epsilon) * greedy

    def memory(self) -> list[float]:
        return np.stack([self.values, self._counts]).ravel().tolist()

    def recall(self, memory: Sequence[float]) -> None:
        self.values, self._counts = np.reshape(memory, (2, 9, COLOURS))

    def _best(self) -> Floats:
        if self._settings.ties == "first":
            return np.eye(COLOURS)[self.values.argmax(axis=1)]
        return (self.values == self.values.max(axis=1, keepdims=True)).astype(float)

    def _choose(self) -> list[int]:
        greedy = (self._best() + self._random.random((9, COLOURS))).argmax(axis=1)
        exploring = self._random.random(9) < self._settings.epsilon
        return np.where(exploring, self._random.integers(COLOURS, size=9), greedy).tolist()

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
