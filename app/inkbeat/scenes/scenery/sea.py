"""The sea under the lane: a pattern of waves in indigo, which kiai turns to fire."""

import math
from functools import lru_cache

from inkbeat.ink import mix
from inkbeat.scalars import clamp
from inkbeat.scenes.taiko.colours import AZURE, CRIMSON, INDIGO, LEAF, SHELL, SUMI, VERMILION
from inkbeat.scenes.taiko.drum_view import DrumBody
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme

SEA_HEIGHT = 340
_WAVE_WIDTH = 240


def draw_sea(
    painter: Painter, theme: Theme, top: float, kiai: float = 0.0, drums: tuple[DrumBody, ...] = ()
) -> None:
    """Fill the picture from `top` down. As `kiai` goes from 0 to 1, fire crosses from the left.

    It is copied in tiles, which have the drums in them since that is quicker than blending.
    Draw it before all else, since each copy waits for earlier drawing.
    """
    area, scale = painter.area, painter.scale
    count = round(area.width / _WAVE_WIDTH)
    size_px = math.ceil(area.width * scale / count - 0.01), round(SEA_HEIGHT * scale)
    width, height = (side_px / scale for side_px in size_px)

    def tile(box: Box, is_fire: bool) -> Texture:
        waves = _waves(painter, theme.name, size_px, is_fire)
        if box.y == top and any(box.x < d.box.right and d.box.x < box.right for d in drums):
            return _with_drums(painter, waves, box, drums)
        return waves

    tiles = [
        (Box(column * width, top + row * height, width, height), clamp(kiai * count - column))
        for row in range(math.ceil((area.bottom - top) / height - 0.01))
        for column in range(count)
    ]
    for box, fire in tiles:
        painter.cover(tile(box, fire == 1), box)
    for box, fire in tiles:
        if 0 < fire < 1:
            painter.image(tile(box, True), box, alpha=fire)


@lru_cache(maxsize=16)  # One row of tiles, on the widest picture.
def _with_drums(painter: Painter, waves: Texture, box: Box, drums: tuple[DrumBody, ...]) -> Texture:
    texture = Texture(waves.width_px, waves.height_px)
    with painter.onto(texture, box):
        painter.image(waves, box, opaque=True)
        for drum in drums:
            drum.draw(painter)
    return texture


@lru_cache(maxsize=8)
def _waves(painter: Painter, theme: str, size_px: tuple[int, int], is_fire: bool) -> Texture:
    """One wave's width of the pattern. `painter` is part of the key, since it owns the texture."""
    texture, box = Texture(*size_px), Box(0, 0, _WAVE_WIDTH, SEA_HEIGHT)
    deep, body, crest = (CRIMSON, VERMILION, LEAF) if is_fire else (INDIGO, AZURE, SHELL)
    if theme == "dark":
        deep, body, crest = mix(deep, SUMI, 0.4), mix(body, SUMI, 0.25), mix(crest, body, 0.3)
    radius = 0.52 * _WAVE_WIDTH
    with painter.onto(texture, box, clear=SUMI):
        for row in range(6):
            for across in (0, 1) if row % 2 else (-0.5, 0.5, 1.5):
                x, y = across * _WAVE_WIDTH, radius + 8 + 62 * row
                painter.circle(x, y, radius, crest)
                for ring in range(4):
                    outer = radius - 5 - 27 * ring
                    painter.circle(x, y, outer, mix(body, deep, 0.3 * ring))
                    painter.circle(x, y, outer - 23, mix(body, crest, 0.45), stroke=3)
    return texture
