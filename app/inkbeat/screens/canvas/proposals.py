"""The drops of colour that wait around the finger."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inkbeat.canvas.brush import Brush
from inkbeat.canvas.grid import CENTRE, OPACITIES, Panel, neighbour
from inkbeat.canvas.render.sheet import sheet_colour
from inkbeat.hands.pointer import Pointer
from inkbeat.ink import DON
from inkbeat.scalars import clamp
from inkbeat.screens.canvas.inkwell import Inkwell
from inkbeat.screens.canvas.palette import draw_strengths
from inkbeat.screens.canvas.pens import Pen
from inkbeat.screens.canvas.sheet_view import SheetView
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, ease_out
from inkbeat.screens.theme import Theme, mix

if TYPE_CHECKING:
    from inkbeat.screens.stage import Stage

SWELL_S = 0.22
STRENGTHS_S = 1.2
_SIZES = np.array([0.5, 0.68, 0.5, 0.68, 0.68, 0.68, 0.5, 0.68, 0.5])
"""In panels. The corners are smaller, since a hand seldom moves onto one."""


class Look(NamedTuple):
    level: int
    age_s: float = SWELL_S
    pen_down: bool = True


def draw_proposals(
    painter: Painter,
    inkwell: Inkwell,
    sheet: SheetView,
    box: Box,
    panel: Panel,
    offer: Sequence[int],
    look: Look,
) -> None:
    """Each drop has the strength that it would ink with, in a rim of its full colour.

    With the pen up the drops are hollow, and the centre shows the colour that it would land with.
    """
    level, age_s, pen_down = look
    places = {slot: neighbour(panel, slot) for slot in range(9) if slot != CENTRE or not pen_down}
    slots = [s for s, (x, y) in places.items() if 0 <= x < sheet.columns and 0 <= y < sheet.rows]
    column, row = np.array([places[slot] for slot in slots]).T
    x, y = sheet.to_units(box, column + 0.5, row + 0.5)
    unit = sheet.panel_size(box)
    size = _SIZES[slots] * unit * (0.78 + 0.22 * ease_out(age_s / SWELL_S))
    colours = inkwell.colours[[offer[slot] for slot in slots]]
    ring = size + 0.13 * unit
    painter.many(x, y, ring, ring, sheet_colour(inkwell.theme), 0.94, radius=unit)
    filled = OPACITIES[level] * np.array([pen_down or slot == CENTRE for slot in slots])
    painter.many(x, y, size, size, colours, filled, radius=unit)
    painter.many(x, y, size, size, colours, radius=unit, stroke=0.06 * unit)


def draw_nib(painter: Painter, theme: Theme, pointer: Pointer) -> None:
    """Paint an open cursor, through which the ink shows. It has a point while the pen is down."""
    x, y = pointer.x * painter.area.width, pointer.y * painter.area.height
    colour = mix(theme.text, DON, pointer.edge)
    radius = (19 if pointer.is_hand else 12) + 22 * pointer.edge
    painter.circle(x, y, radius + 2.5, theme.ground, 0.85, stroke=9)
    painter.circle(x, y, radius, colour, stroke=4)
    if pointer.pen_down:
        painter.circle(x, y, 5.5, colour)


def draw_pen(
    stage: "Stage", inkwell: Inkwell, sheet: SheetView, box: Box, brush: Brush, pen: Pen
) -> None:
    """Paint a visitor's proposals, the wait for new ones, and the opacity while it changes."""
    if brush.panel is None:
        return
    painter, theme = stage.painter, stage.theme
    age_s, level = stage.now_s - brush.offered_s, pen.sample.level
    look = Look(level, age_s, brush.pen_down)
    draw_proposals(painter, inkwell, sheet, box, brush.panel, brush.offer, look)
    x, y = sheet.to_units(box, brush.panel[0] + 0.5, brush.panel[1] + 0.5)
    unit = sheet.panel_size(box)
    stillness = (age_s / stage.config.canvas.still_s - 0.25) / 0.75
    painter.arc(x, y, 0.56 * unit, stillness, theme.text, 0.55, stroke=4)
    if shown := clamp(4 * (STRENGTHS_S - (stage.now_s - pen.level_s))):
        y += (2.1 if brush.panel[1] < 2 else -2.1) * unit
        painter.box(Box.around(x, y, 170, 54), sheet_colour(theme.name), 0.94 * shown, radius=27)
        draw_strengths(painter, theme, x, y, [level], shown)
