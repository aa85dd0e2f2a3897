"""The drops of colour that wait around the finger."""

from collections.abc import Sequence
from typing import NamedTuple

from inkbeat.activities.painting.pens import Pen
from inkbeat.canvas.brush import Brush
from inkbeat.canvas.grid import CENTRE, STEPS, Panel
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.hands.pointer import Pointer
from inkbeat.ink import DON
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.ink_textures import InkTextures
from inkbeat.scenes.canvas.palette import draw_strengths
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import Theme, mix

SWELL_S = 0.22
STRENGTHS_S = 1.2
_SIZES = (0.75, 1, 0.75, 1, 1, 1, 0.75, 1, 0.75)
"""The corners are smaller, since a hand seldom moves onto one."""


class ProposalLook(NamedTuple):
    level: int
    age_s: float = SWELL_S
    pen_down: bool = True


def draw_proposals(
    painter: Painter,
    inkwell: InkTextures,
    sheet: SheetView,
    box: Box,
    panel: Panel,
    offer: Sequence[int],
    look: ProposalLook,
) -> None:
    """With the pen up the drops are hollow, and the centre shows the colour to land with."""
    level, age_s, pen_down = look
    unit = sheet.panel_size(box)
    x, y = sheet.to_units(box, panel[0] + 0.5, panel[1] + 0.5)
    size = unit * (0.8 + 0.2 * ease_out(age_s / SWELL_S))
    for slot, (across, down) in enumerate(STEPS):
        on_sheet = 0 <= panel[0] + across < sheet.columns and 0 <= panel[1] + down < sheet.rows
        if on_sheet and not (slot == CENTRE and pen_down):
            place, fill = (x + across * unit, y + down * unit), pen_down or slot == CENTRE
            inkwell.drop(painter, *place, _SIZES[slot] * size, offer[slot], level if fill else None)


def draw_nib(painter: Painter, theme: Theme, pointer: Pointer) -> None:
    """Paint an open cursor, through which the ink shows. It has a point while the pen is down."""
    x, y = pointer.x * painter.area.width, pointer.y * painter.area.height
    colour = mix(theme.text, DON, pointer.edge)
    radius = (19 if pointer.is_hand else 12) + 22 * pointer.edge
    painter.circle(x, y, radius + 2.5, theme.background, 0.85, stroke=9)
    painter.circle(x, y, radius, colour, stroke=4)
    if pointer.pen_down:
        painter.circle(x, y, 5.5, colour)


def draw_pen(
    context: SceneContext, inkwell: InkTextures, sheet: SheetView, box: Box, brush: Brush, pen: Pen
) -> None:
    """Paint a visitor's proposals, the wait for new ones, and the opacity while it changes."""
    if brush.panel is None:
        return
    painter, theme = context.painter, context.theme
    age_s, level = context.now_s - brush.offered_s, pen.sample.level
    look = ProposalLook(level, age_s, brush.pen_down)
    draw_proposals(painter, inkwell, sheet, box, brush.panel, brush.offer, look)
    x, y = sheet.to_units(box, brush.panel[0] + 0.5, brush.panel[1] + 0.5)
    unit = sheet.panel_size(box)
    stillness = (age_s / context.config.canvas.still_s - 0.25) / 0.75
    painter.arc(x, y, 0.56 * unit, stillness, theme.text, 0.55, stroke=4)
    if shown := clamp(4 * (STRENGTHS_S - (context.now_s - pen.level_s))):
        y += (2.1 if brush.panel[1] < 2 else -2.1) * unit
        painter.box(Box.around(x, y, 170, 54), sheet_colour(theme.name), 0.94 * shown, radius=27)
        draw_strengths(painter, theme, x, y, [level], shown)
