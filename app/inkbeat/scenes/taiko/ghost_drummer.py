"""The ghost hand that shows how to strike the drum."""

from inkbeat.scalars import clamp
from inkbeat.scenes.taiko.drum_view import ASPECT, CONTACT_HEIGHT, place_on
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme
from inkbeat.ui.widgets.ghost_hand import GhostHand

SWING_MS = 330.0
"""How long the hand takes to fall, or to rise."""


class GhostDrummer:
    """A ghost hand that swings down onto the drum."""

    def __init__(self) -> None:
        self._hand = GhostHand()

    def draw(
        self, painter: Painter, theme: Theme, drum: Box, across: float, away_ms: float, alpha: float
    ) -> None:
        """Draw it over a place on the drum, `away_ms` before or after it strikes."""
        if alpha > 0.01:
            drum, height = drum.fit(ASPECT), 0.7 * clamp(abs(away_ms) / SWING_MS) ** 0.7
            x, y = place_on(drum, across, CONTACT_HEIGHT + height)
            self._hand.draw(painter, theme, x, y, drum.height, alpha)
