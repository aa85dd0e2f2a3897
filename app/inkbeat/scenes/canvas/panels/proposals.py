"""What is drawn at a pen: the proposed colours as drops, the cursor and the ink's strength."""

from inkbeat.activities.painting.panel_pens import PanelPen
from inkbeat.canvas.grid import CENTRE, STEPS, neighbour, on_grid
from inkbeat.canvas.panel_brush import PanelBrush
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.hands.pointer import Pointer
from inkbeat.ink import DON, mix
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.panels.palette import draw_strengths
from inkbeat.scenes.canvas.panels.sheet_view import SheetView
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import Theme
from inkbeat.ui.widgets.overlays import draw_way_back

SWELL_S = 0.22
STRENGTHS_S = 1.2
_SIZES = (0.75, 1, 0.75, 1, 1, 1, 0.75, 1, 0.75)
"""The corners are smaller, since a hand seldom moves onto one."""


def _draw_proposals(
    painter: Painter,
    context: SceneContext,
    view: SheetView,
    box: Box,
    brush: PanelBrush,
    strength: int,
) -> None:
    """Paint an offer. With the pen up its drops are hollow, but for the colour to land with."""
    assert brush.panel
    panel_size, textures = view.panel_size(box), view.textures(painter, box, context.theme.name)
    (x, y), pen_down = view.centre_of(box, brush.panel), brush.pen_down
    size = panel_size * (0.8 + 0.2 * ease_out((context.now_s - brush.offered_s) / SWELL_S))
    for slot, (across, down) in enumerate(STEPS):
        if on_grid(neighbour(brush.panel, slot), *view.grid) and not (slot == CENTRE and pen_down):
            place = x + across * panel_size, y + down * panel_size
            fill = strength if pen_down or slot == CENTRE else None
            textures.drop(painter, *place, _SIZES[slot] * size, brush.offer[slot], fill)


def draw_pen_cursor(painter: Painter, theme: Theme, pointer: Pointer) -> None:
    """Paint an open cursor, through which the ink shows. It has a point while the pen is down."""
    x, y = painter.area.at(pointer.x, pointer.y)
    colour = mix(theme.text, DON, pointer.edge)
    radius = (19 if pointer.is_hand else 12) + 22 * pointer.edge
    painter.circle(x, y, radius + 2.5, theme.background, 0.85, stroke=9)
    painter.circle(x, y, radius, colour, stroke=4)
    if pointer.pen_down:
        painter.circle(x, y, 5.5, colour)
    if pointer.edge > 0:
        draw_way_back(painter, theme, pointer)


def draw_pen(
    painter: Painter,
    context: SceneContext,
    view: SheetView,
    box: Box,
    brush: PanelBrush,
    pen: PanelPen,
) -> None:
    """Paint a visitor's proposals, the wait for new ones, and the strength while it changes."""
    if brush.panel is None:
        return
    theme, age_s, strength = context.theme, context.now_s - brush.offered_s, pen.sample.strength
    _draw_proposals(painter, context, view, box, brush, strength)
    x, y = view.centre_of(box, brush.panel)
    panel_size = view.panel_size(box)
    stillness = (age_s / context.config.canvas.still_s - 0.25) / 0.75
    painter.arc(x, y, 0.56 * panel_size, stillness, theme.text, 0.55, stroke=4)
    if shown := clamp(4 * (STRENGTHS_S - (context.now_s - pen.strength_changed_s))):
        y += (2.1 if brush.panel[1] < 2 else -2.1) * panel_size
        painter.box(Box.around(x, y, 170, 54), sheet_colour(theme.name), 0.94 * shown, radius=27)
        draw_strengths(painter, theme, x, y, [strength], shown)
