"""The live palette, in which each ink swells as the agent comes to believe it is liked."""

from collections.abc import Sequence

import numpy as np

from inkbeat.canvas.agents.agent import EVEN, Floats
from inkbeat.canvas.grid import COLOURS, OPACITIES
from inkbeat.screens.canvas.inkwell import Inkwell
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, approach
from inkbeat.screens.theme import Theme

SETTLE_S = 0.45
_INKS = np.arange(COLOURS)


class Palette:
    def __init__(self) -> None:
        self._shares = EVEN.copy()

    def follow(self, taste: Floats, elapsed_s: float) -> None:
        self._shares += (taste - self._shares) * approach(0, 1, elapsed_s, SETTLE_S)

    def draw(self, painter: Painter, inkwell: Inkwell, box: Box) -> None:
        """Lay the ten blots along the longer side of `box`; the liked ones crowd the others."""
        length, breadth = max(box.width, box.height), min(box.width, box.height)
        room = 0.22 + np.sqrt(self._shares)
        room *= length / room.sum()
        along = room.cumsum() - room / 2
        size = np.minimum(room * np.minimum(0.5 + 1.6 * self._shares, 0.88), 0.66 * breadth)
        x, y = np.broadcast_arrays(
            *(
                (box.x + along, box.centre[1])
                if box.width > box.height
                else (box.centre[0], box.y + along)
            )
        )
        inkwell.drop(painter, x, y, size, _INKS, np.minimum(0.5 + 4 * self._shares, 1), 3 * _INKS)


def draw_strengths(
    painter: Painter, theme: Theme, x: float, y: float, levels: Sequence[int], alpha: float = 1.0
) -> None:
    """Paint the four opacities in a row about (x, y), with a ring round each one in use."""
    places = x + 36 * (np.arange(len(OPACITIES)) - 1.5)
    painter.many(places, y, 22, 22, theme.text, alpha * np.square(OPACITIES), radius=11)
    for level in levels:
        painter.circle(places[level], y, 19, theme.text, alpha, stroke=3)
