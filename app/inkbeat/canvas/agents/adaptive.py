"""The agent that finds a visitor's taste within one visit. docs/canvas.md gives the method."""

from collections.abc import Collection, Sequence

import numpy as np

from inkbeat.canvas.agents import tastes
from inkbeat.canvas.agents.agent import UNIFORM, Agent, Floats
from inkbeat.canvas.grid import CENTRE, COLOURS, CORNERS, DIRECT

# A visitor is in one of four moods: keen, casual, or by turns looking and sweeping out a shape.
ATTENTION = np.array([0.75, 0.3, 0.75, 0.0])
"""The share of moves in each mood that are choices of colour."""
MOMENTUM = np.array([0.0, 0.0, 0.0, 0.8])
"""The share of the other moves that carry straight on."""
MOOD_PRIOR = np.array([0.6, 0.15, 0.05, 0.2])
MOOD_TRANSITIONS = np.array(
    [
        [0.985, 0.005, 0.0, 0.01],
        [0.005, 0.99, 0.0, 0.005],
        [0.02, 0.01, 0.8, 0.17],
        [0.002, 0.003, 0.09, 0.905],
    ]
)
"""The transition matrix: the probability of each next mood (column) after each mood (row)."""
TASTE_CHANGE = 0.012
"""The probability that the taste changes on any one deliberate move."""
NO_TASTE_WEIGHT = 20.0
"""Extra weight on "no taste", so that a run of luck does not narrow the colours."""
CANDIDATES = 32
EXPLORATION = 0.15
"""The share of a candidate's colours that are drawn without regard to the belief."""
UNLIKED_RATE = 0.25
"""How often one direct neighbour is a colour out of favour, so that all ten stay within reach."""
INFORMATION_WEIGHT = 5.0
"""What a nat of information is worth, in shares of liked proposals."""
MAX_INK_SHARE = 0.42
"""A colour that has more than this share of the recent ink is held back."""
MONOTONY_WEIGHT = 6.0
"""How hard it is held back, in shares of liked proposals."""
INK_DECAY = 0.94
"""The share of the recent ink that is still counted after one more move."""
MIN_SEARCH_WEIGHT = 0.15
"""After a move that weighs less, nobody is reading the colours, so no offer is searched for."""


class AdaptiveAgent(Agent):
    """The default agent: one Bayesian belief over tastes, which reads each move as a choice."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.start_from(UNIFORM)
        self._recent_ink = UNIFORM.copy()
        self._last_slot = CENTRE
        self._last_weight = 1.0
        self._stayed = False

    def start_from(self, shared_taste: Floats) -> None:
        self._prior = tastes.prior(shared_taste)
        self._palettes = np.vstack([tastes.PALETTES[:-1], 0.5 * UNIFORM + 0.5 * shared_taste])
        self._set_belief(np.outer(MOOD_PRIOR, self._prior))

    def taste(self) -> Floats:
        return self._shares

    def memory(self) -> list[float]:
        return [*self._recent_ink.tolist(), *self._belief.ravel().tolist()]

    def recall(self, memory: Sequence[float]) -> None:
        self._set_belief(np.reshape(memory[COLOURS:], self._belief.shape))
        self._recent_ink = np.array(memory[:COLOURS])

    def _set_belief(self, belief: Floats) -> None:
        """Set the (mood, taste) belief. It is squared, so that leading tastes get the offers."""
        squared = belief.sum(axis=0) ** 2
        squared[-1] *= NO_TASTE_WEIGHT
        self._belief, self._sharpened = belief, squared / squared.sum()
        self._shares = self._sharpened @ self._palettes

    def _choose(self) -> list[int]:
        shares = self.taste()
        if self._stayed:
            return self._draw(0.5 * shares + 0.5 * UNIFORM, 9).tolist()
        offer = self._draw((1 - UNLIKED_RATE / 4) * shares + UNLIKED_RATE / 4 * UNIFORM, 9)
        if self._last_weight >= MIN_SEARCH_WEIGHT:
            offer[list(DIRECT)] = self._best_four(shares)
        return offer.tolist()

    def _draw(self, shares: Floats, shape: int | tuple[int, int]) -> np.ndarray:
        return np.searchsorted(shares.cumsum()[:-1], self._rng.random(shape))

    def _best_four(self, shares: Floats) -> np.ndarray:
        """Return the direct neighbours' colours that score best on liking, information, variety."""
        candidates = self._draw((1 - EXPLORATION) * shares + EXPLORATION * UNIFORM, (CANDIDATES, 4))
        liking = self._sharpened @ tastes.LIKED
        if self._rng.random() < UNLIKED_RATE:
            unliked = 1.001 - liking
            candidates[:, self._rng.integers(4)] = self._draw(unliked / unliked.sum(), CANDIDATES)
        belief = self._belief.sum(axis=0)
        appeal = tastes.APPEAL.T[candidates.T]  # (slot, candidate, taste)
        probabilities = ATTENTION[0] * appeal / appeal.sum(axis=0) + (1 - ATTENTION[0]) / 4
        expected = probabilities @ belief  # (slot, candidate)
        conditional = (probabilities * np.log(probabilities)) @ belief
        information = (conditional - expected * np.log(expected)).sum(axis=0)
        liked = liking[candidates].mean(axis=1)
        excess = np.maximum(self._recent_ink - MAX_INK_SHARE, 0)
        monotony = (expected * excess[candidates.T]).sum(axis=0)
        scores = liked + INFORMATION_WEIGHT * information - MONOTONY_WEIGHT * monotony
        return candidates[scores.argmax()]

    def _update(self, slot: int, weight: float, hidden: Collection[int]) -> None:
        self._stayed = slot == CENTRE
        if self._stayed:
            return
        colour = self._offer[slot]
        rivals = [
            rival
            for rival in (DIRECT if slot in DIRECT else CORNERS)
            if rival == slot or rival not in hidden
        ]
        on_offer = tastes.APPEAL[:, [self._offer[rival] for rival in rivals]].sum(axis=1)
        momentum = MOMENTUM[:, None] * (self._last_slot in rivals)
        by_habit = momentum * (slot == self._last_slot) + (1 - momentum) / len(rivals)
        attention = weight * ATTENTION[:, None]
        by_colour = tastes.APPEAL[:, colour] / on_offer
        belief = self._belief * (attention * by_colour + (1 - attention) * by_habit)
        belief = MOOD_TRANSITIONS.T @ belief / belief.sum()
        changing = TASTE_CHANGE * (0.25 * weight + attention) * belief
        self._set_belief(belief - changing + changing.sum(axis=1, keepdims=True) * self._prior)

        self._recent_ink *= INK_DECAY
        self._recent_ink[colour] += 1 - INK_DECAY
        self._last_slot, self._last_weight = slot, weight
