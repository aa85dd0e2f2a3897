"""An agent that finds a visitor's taste within one visit. docs/canvas.md gives the method."""

from collections.abc import Collection, Sequence

import numpy as np

from inkbeat.canvas.agents import tastes
from inkbeat.canvas.agents.agent import EVEN, Agent, Floats
from inkbeat.canvas.grid import CENTRE, COLOURS, CORNERS, DIRECT

# A visitor is in one of four moods: keen, casual, or by turns looking and sweeping out a shape.
ATTENTION = np.array([0.75, 0.3, 0.75, 0.0])
"""The share of moves in each mood that are choices of colour."""
MOMENTUM = np.array([0.0, 0.0, 0.0, 0.8])
"""The share of the other moves that carry straight on."""
MOOD_PRIOR = np.array([0.6, 0.15, 0.05, 0.2])
MOOD_CHANGES = np.array(
    [
        [0.985, 0.005, 0.0, 0.01],
        [0.005, 0.99, 0.0, 0.005],
        [0.02, 0.01, 0.8, 0.17],
        [0.002, 0.003, 0.09, 0.905],
    ]
)
"""The chance of each next mood (across) after each mood (down)."""
CHANGE = 0.012
"""The chance that the taste changes on any one deliberate move."""
CAUTION = 20.0
"""Counts "no taste" extra, so that a run of luck does not narrow the colours."""
CANDIDATES = 32
PROBE = 0.15
"""The share of a candidate's colours that are drawn without regard to the belief."""
STRANGER = 0.25
"""How often one direct neighbour is a colour out of favour, so that all ten stay within reach."""
CURIOSITY = 5.0
"""What a nat of information is worth, in shares of liked proposals."""
RICH_SHARE = 0.42
"""A colour that has more than this share of the recent ink is held back."""
RICHNESS = 6.0
INK_MEMORY = 0.94
HURRIED = 0.15
"""After a move that weighs less, nobody is reading the colours, so no offer is searched for."""


class AdaptiveAgent(Agent):
    """Keeps one belief over tastes for all nine slots, and reads each move as a choice."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.start_from(EVEN)
        self._recent_ink = EVEN.copy()
        self._last_slot = CENTRE
        self._last_weight = 1.0
        self._refused = False

    def start_from(self, shared_taste: Floats) -> None:
        self._prior = tastes.prior(shared_taste)
        self._palettes = np.vstack([tastes.PALETTES[:-1], 0.5 * EVEN + 0.5 * shared_taste])
        self._believe(np.outer(MOOD_PRIOR, self._prior))

    def taste(self) -> Floats:
        return self._shares

    def memory(self) -> list[float]:
        return [*self._recent_ink.tolist(), *self._belief.ravel().tolist()]

    def recall(self, memory: Sequence[float]) -> None:
        self._believe(np.reshape(memory[COLOURS:], self._belief.shape))
        self._recent_ink = np.array(memory[:COLOURS])

    def _believe(self, belief: Floats) -> None:
        """Take a new belief, as (mood, taste). It is squared, so leading tastes get the offers."""
        squared = belief.sum(axis=0) ** 2
        squared[-1] *= CAUTION
        self._belief, self._conviction = belief, squared / squared.sum()
        self._shares = self._conviction @ self._palettes

    def _choose(self) -> list[int]:
        shares = self.taste()
        if self._refused:
            return self._draw(0.5 * shares + 0.5 * EVEN, 9).tolist()
        offer = self._draw((1 - STRANGER / 4) * shares + STRANGER / 4 * EVEN, 9)
        if self._last_weight >= HURRIED:
            offer[list(DIRECT)] = self._best_four(shares)
        return offer.tolist()

    def _draw(self, shares: Floats, shape: int | tuple[int, int]) -> np.ndarray:
        return np.searchsorted(shares.cumsum()[:-1], self._random.random(shape))

    def _best_four(self, shares: Floats) -> np.ndarray:
        """Return the candidate for the direct neighbours that pleases, teaches and varies most."""
        fours = self._draw((1 - PROBE) * shares + PROBE * EVEN, (CANDIDATES, 4))
        liking = self._conviction @ tastes.LIKED
        if self._random.random() < STRANGER:
            unliked = 1.001 - liking
            fours[:, self._random.integers(4)] = self._draw(unliked / unliked.sum(), CANDIDATES)
        belief = self._belief.sum(axis=0)
        appeal = tastes.APPEAL.T[fours.T]  # (slot, candidate, taste)
        chance = ATTENTION[0] * appeal / appeal.sum(axis=0) + (1 - ATTENTION[0]) / 4
        expected = chance @ belief  # (slot, candidate)
        information = ((chance * np.log(chance)) @ belief - expected * np.log(expected)).sum(axis=0)
        liked = liking[fours].mean(axis=1)
        excess = np.maximum(self._recent_ink - RICH_SHARE, 0)
        monotony = (expected * excess[fours.T]).sum(axis=0)
        return fours[(liked + CURIOSITY * information - RICHNESS * monotony).argmax()]

    def _update(self, slot: int, weight: float, hidden: Collection[int]) -> None:
        self._refused = slot == CENTRE
        if self._refused:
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
        belief = MOOD_CHANGES.T @ belief / belief.sum()
        changing = CHANGE * (0.25 * weight + attention) * belief
        self._believe(belief - changing + changing.sum(axis=1, keepdims=True) * self._prior)

        self._recent_ink *= INK_MEMORY
        self._recent_ink[colour] += 1 - INK_MEMORY
        self._last_slot, self._last_weight = slot, weight
