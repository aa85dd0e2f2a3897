"""Naming a taste: the ink, with its neighbours, that a visitor is told they like."""

from collections.abc import Sequence
from typing import NamedTuple

MIN_EVIDENCE = 15.0
"""Three choices with the brush."""
_DROPPED_AT = 0.36
"""The share of an ink with its two neighbours. A uniform taste gives them 0.3."""


class NamingRule(NamedTuple):
    """The share at which a taste is clear, and the evidence through which it must stay so."""

    clear_share: float
    more_evidence: float


BRUSH_NAMING = NamingRule(0.8, 5.0)
PANEL_NAMING = NamingRule(0.9, 15.0)
"""On panels a move may be no choice at all, so a run of luck must be stronger and last longer."""


class FavouriteInk:
    """Follows one agent's taste, and keeps a favourite until it is clearly wrong."""

    def __init__(self, rule: NamingRule) -> None:
        self._rule = rule
        self.ink: int | None = None
        self._clear_since: float | None = None

    def update(self, taste: Sequence[float], evidence: float) -> bool:
        """Return True when `ink` has become a new favourite."""
        shares = [sum(taste[max(ink - 1, 0) : ink + 2]) for ink in range(len(taste))]
        best = max(range(len(taste)), key=taste.__getitem__)
        if self.ink is not None and shares[self.ink] > _DROPPED_AT:
            return False
        self.ink = None
        if shares[best] < self._rule.clear_share:
            self._clear_since = None
        elif self._clear_since is None:
            self._clear_since = evidence
        elif evidence >= max(MIN_EVIDENCE, self._clear_since + self._rule.more_evidence):
            self.ink, self._clear_since = best, None
        return self.ink is not None
