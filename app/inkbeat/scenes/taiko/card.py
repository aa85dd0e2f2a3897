"""Chart mode's picture in the choice of modes."""

import math

from inkbeat.chart.notes import Kind
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.notes import draw_note
from inkbeat.scenes.taiko.sprites import note_colour
from inkbeat.ui.drawing.painter import Painter


def draw_card(painter: Painter, context: SceneContext, x: float, y: float, age_s: float) -> None:
    """Draw three notes that are struck in turn."""
    theme, beats = context.theme, 1.6 * age_s
    for index, kind in enumerate((Kind.DON, Kind.KAT, Kind.DON)):
        struck = math.exp(-4 * ((beats - index) % 4))
        at, radius, colour = x + 165 * (index - 1), 62 + 12 * struck, note_colour(kind, theme.name)
        if struck > 0.02:
            painter.circle(at, y, radius + 50 * (1 - struck), colour, 0.5 * struck, stroke=4)
        draw_note(painter, theme, kind, at, y, 2 * radius)
