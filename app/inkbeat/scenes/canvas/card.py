"""The canvas's picture in the choice of modes."""

import math
from itertools import product

from inkbeat.canvas.render.blots import VARIANTS
from inkbeat.scenes.canvas.ink_textures import canvas_ink_textures
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter

_PANEL_SIZE = 54


def draw_card(painter: Painter, context: SceneContext, x: float, y: float, age_s: float) -> None:
    """Draw a wave of blots that runs from blue to red."""
    textures = canvas_ink_textures(painter, context.config.canvas, context.theme.name)
    phase, smooth = 1.2 * age_s, not painter.is_software
    for number, (column, row) in enumerate(product(range(-4, 5), range(-2, 3))):
        near = math.exp(-((row - 1.4 * math.sin(0.7 * column - phase)) ** 2) / 1.3)
        place = x + _PANEL_SIZE * column, y + _PANEL_SIZE * row
        size = _PANEL_SIZE * (0.3 + 0.7 * near)
        ink, alpha = column + 4 + (row > 0), 0.12 + 0.88 * near
        textures.blot(painter, *place, size, ink, alpha, number % VARIANTS, smooth)
