"""The live palette, in which each ink swells as the agent comes to believe it is liked."""

import math
from collections.abc import Sequence

from inkbeat.canvas.grid import COLOURS, OPACITIES
from inkbeat.scalars import blend
from inkbeat.scenes.canvas.ink_textures import InkTextures
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, approach
from inkbeat.ui.theme import Theme

SETTLE_S = 0.45


class TastePalette:
    def __init__(self, taste: Sequence[float]) -> None:
        self.taste = taste
        self._shares = [1 / COLOURS] * COLOURS

    def update(self, elapsed_s: float) -> None:
        step = approach(0, 1, elapsed_s, SETTLE_S)
        pairs = zip(self._shares, self.taste, strict=True)
        self._shares = [blend(share, goal, step) for share, goal in pairs]

    def draw(self, painter: Painter, inkwell: InkTextures, box: Box) -> None:
        """Lay the ten blots along the longer side of `box`; the liked ones crowd the others."""
        is_row, (x, y) = box.width > box.height, box.centre
        length, breadth = (box.width, box.height) if is_row else (box.height, box.width)
        claims = [0.22 + math.sqrt(share) for share in self._shares]
        start, per_claim = 0.0, length / sum(claims)
        for ink, share in enumerate(self._shares):
            room = claims[ink] * per_claim
            along, start = start + room / 2, start + room
            size = min(room * (0.5 + 1.6 * share), room * 0.88, 0.66 * breadth)
            place = (box.x + along, y) if is_row else (x, box.y + along)
            inkwell.blot(painter, *place, size, ink, min(0.5 + 4 * share, 1), 3 * ink)


def draw_strengths(
    painter: Painter, theme: Theme, x: float, y: float, levels: Sequence[int], alpha: float = 1.0
) -> None:
    """Paint the four opacities in a row about (x, y), with a ring round each one in use."""
    for level, opacity in enumerate(OPACITIES):
        at = x + 36 * (level - 1.5)
        painter.circle(at, y, 11, theme.text, alpha * opacity**2)
        if level in levels:
            painter.circle(at, y, 19, theme.text, alpha, stroke=3)
