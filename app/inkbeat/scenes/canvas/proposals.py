"""What is drawn at a pen: the proposed colours as drops, the cursor and the ink's strength."""

from collections.abc import Sequence
from typing import NamedTuple

from inkbeat.activities.painting.pens import Pen
from inkbeat.canvas.brush import Brush
from inkbeat.canvas.grid import CENTRE, STEPS, Panel
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.hands.pointer import Pointer
from inkbeat.ink import DON
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.palette import draw_strengths
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import Theme, mix

SWELL_S = 0.22
STRENGTHS_S = 1.2
_SIZES = (0.75, 1, 0.75, 1, 1, 1, 0.75, 1, 0.75)
"""The corners are smaller, since a hand seldom moves onto one."""


class ProposalLook(NamedTuple):
    """How proposals are drawn: their strength, their age, and whether the pen is down."""

    strength: int
    age_s: float = SWELL_S
    pen_down: bool = True


def draw_proposals(
    painter: Painter,
    theme: str,
    view: SheetView,
    box: Box,
    panel: Panel,
    offer: Sequence[int],
    look: ProposalLook,
) -> None:
    """Paint an offer. With the pen up its drops are hollow, but for the colour to land with."""
    strength, age_s, pen_down = look
    panel_size, textures = view.panel_size(box), view.textures(painter, box, theme)
    x, y = view.to_units(box, panel[0] + 0.5, panel[1] + 0.5)
    size = panel_size * (0.8 + 0.2 * ease_out(age_s / SWELL_S))
    for slot, (across, down) in enumerate(STEPS):
        is_inside = 0 <= panel[0] + across < view.columns and 0 <= panel[1] + down < view.rows
        if is_inside and not (slot == CENTRE and pen_down):
            place = x + across * panel_size, y + down * panel_size
            fill = strength if pen_down or slot == CENTRE else None
            textures.drop(painter, *place, _SIZES[slot] * size, offer[slot], fill)


def draw_pen_cursor(painter: Painter, theme: Theme, pointer: Pointer) -> None:
    """Paint an open cursor, through which the ink shows. It has a point while the pen is down."""
    x, y = painter.area.at(pointer.x, pointer.y)
    colour = mix(theme.text, DON, pointer.edge)
    radius = (19 if pointer.is_hand else 12) + 22 * pointer.edge
    painter.circle(x, y, radius + 2.5, theme.background, 0.85, stroke=9)
    painter.circle(x, y, radius, colour, stroke=4)
    if pointer.pen_down:
        painter.circle(x, y, 5.5, colour)


def draw_pen(
    painter: Painter,
    context: UiContext,
    view: SheetView,
    box: Box,
    brush: Brush,
    pen: Pen,
    still_s: float,
) -> None:
    """Paint a visitor's proposals, the wait for new ones, and the strength while it changes."""
    if brush.panel is None:
        return
    theme, age_s, strength = context.theme, context.now_s - brush.offered_s, pen.sample.strength
    look = ProposalLook(strength, age_s, brush.pen_down)
    draw_proposals(painter, theme.name, view, box, brush.panel, brush.offer, look)
    x, y = view.to_units(box, brush.panel[0] + 0.5, brush.panel[1] + 0.5)
    panel_size = view.panel_size(box)
    stillness = (age_s / still_s - 0.25) / 0.75
    painter.arc(x, y, 0.56 * panel_size, stillness, theme.text, 0.55, stroke=4)
    if shown := clamp(4 * (STRENGTHS_S - (context.now_s - pen.strength_changed_s))):
        y += (2.1 if brush.panel[1] < 2 else -2.1) * panel_size
        painter.box(Box.around(x, y, 170, 54), sheet_colour(theme.name), 0.94 * shown, radius=27)
        draw_strengths(painter, theme, x, y, [strength], shown)
