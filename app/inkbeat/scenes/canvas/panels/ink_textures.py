"""The blots and the paper as OpenGL textures, cached for each size."""

import math
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from inkbeat.canvas.grid import COLOURS, OPACITIES
from inkbeat.canvas.palettes import Palette
from inkbeat.canvas.render.blots import SPAN, VARIANTS, blot
from inkbeat.canvas.render.paper import MARGIN, TILE_PANELS, ink_on, paper_tile, sheet_colour
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.ink import PAPERS, mix, to_bytes
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.panels.layout import layout_for
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

DROP_SPAN = 0.86
"""The side of the texture of a proposal's drop, in panels."""
_FILLS = (*OPACITIES, 0.0)
_ACROSS = 8
_DOWN = VARIANTS // _ACROSS
Uv = tuple[float, float, float, float]


def blot_uv(variant: int) -> Uv:
    """Return where a blot lies in the texture atlas."""
    row, column = divmod(variant, _ACROSS)
    return column / _ACROSS, row / _DOWN, (column + 1) / _ACROSS, (row + 1) / _DOWN


def blot_quarter(variant: int, across: int, down: int) -> Uv:
    left, top, right, bottom = blot_uv(variant)
    xs, ys = (left, (left + right) / 2, right), (top, (top + bottom) / 2, bottom)
    return xs[across], ys[down], xs[across + 1], ys[down + 1]


class InkTextures:
    """The textures of the blots, proposal drops and paper, for one panel size and theme."""

    def __init__(self, panel_px: int, theme: str, palette: Palette) -> None:
        self.panel_px, self.theme = panel_px, theme
        self.colours = [ink_on(theme, ink, palette) for ink in range(COLOURS)]
        side_px = round(SPAN * panel_px)
        atlas = Image.new("LA", (_ACROSS * side_px, _DOWN * side_px))
        for variant in range(VARIANTS):
            place = variant % _ACROSS * side_px, variant // _ACROSS * side_px
            atlas.paste(blot(variant, side_px), place)
        self._blots = Texture.from_image(atlas)
        self.unsmoothed_blots = Texture.from_image(atlas, smooth=False)
        self.paper = Texture.from_image(self._dotted(), smooth=False)
        self.pencil_dot = Texture.from_image(_disc(12, 0.4, 255))

    def blot(
        self,
        painter: Painter,
        x: float,
        y: float,
        size: float,
        ink: int,
        alpha: float,
        variant: int,
        smooth: bool = True,
    ) -> None:
        """Paint a blot about `size` across."""
        side, blots = SPAN * size, self._blots if smooth else self.unsmoothed_blots
        box = Box(x - side / 2, y - side / 2, side, side)
        painter.image(blots, box, self.colours[ink], alpha, uv=blot_uv(variant))

    def drop(
        self, painter: Painter, x: float, y: float, size: float, ink: int, strength: int | None
    ) -> None:
        """Paint a proposal: the strength that it would ink with, in a rim of its full colour.

        `size` is a panel's for a full-grown drop. With no `strength`, the drop is hollow.
        """
        side, row = DROP_SPAN * size, len(OPACITIES) if strength is None else strength
        uv = ink / COLOURS, row / len(_FILLS), (ink + 1) / COLOURS, (row + 1) / len(_FILLS)
        painter.image(self._drops, Box(x - side / 2, y - side / 2, side, side), uv=uv)

    @cached_property
    def _drops(self) -> Texture:
        side_px, paper = math.ceil(DROP_SPAN * self.panel_px), sheet_colour(self.theme)
        rim, inside = _disc(side_px, 0.395, 255), _disc(side_px, 0.32, 255)
        halo = Image.new("RGBA", rim.size, to_bytes(paper))
        halo.putalpha(_disc(side_px, 0.47, 240))
        atlas = Image.new("RGBA", (COLOURS * side_px, len(_FILLS) * side_px))
        for (ink, colour), (row, fill) in product(enumerate(self.colours), enumerate(_FILLS)):
            place = ink * side_px, row * side_px
            atlas.paste(halo, place)
            atlas.paste(to_bytes(colour), place, rim)
            atlas.paste(to_bytes(mix(paper, colour, fill)), place, inside)
        return Texture.from_image(atlas)

    def _dotted(self) -> Image.Image:
        """Return the paper with a pencil dot where four panels meet."""
        paper = paper_tile(self.panel_px, self.theme).copy()
        mask = _disc(self.panel_px, 0.029, 52)
        for row, column in np.ndindex(TILE_PANELS, TILE_PANELS):
            place = column * self.panel_px, row * self.panel_px
            paper.paste(to_bytes(PAPERS[self.theme].text), place, mask)
        return paper


def _disc(side_px: int, radius: float, value: int) -> Image.Image:
    """Return a mask with a smooth disc in its middle, whose radius is a share of the side."""
    large = Image.new("L", (4 * side_px,) * 2)
    ImageDraw.Draw(large).circle((2 * side_px,) * 2, 4 * radius * side_px, value)
    return large.reduce(4)


@lru_cache(maxsize=4)
def _cached_textures(painter: Painter, panel_px: int, theme: str, palette: Palette) -> InkTextures:
    """`painter` is part of the key because textures belong to its OpenGL context."""
    return InkTextures(panel_px, theme, palette)


def ink_textures_for(
    painter: Painter, panel_size: float, theme: str, palette: Palette
) -> InkTextures:
    """Return the textures for a panel size in units. Software GL gets coarser ink above 1080p."""
    panel_px = clamp(round(panel_size * painter.scale), 4, 64 if painter.is_software else 128)
    return _cached_textures(painter, panel_px, theme, palette)


def canvas_ink_textures(painter: Painter, settings: CanvasSettings, theme: str) -> InkTextures:
    """Return the textures at the size that a new painting has."""
    sheet = layout_for(painter.area, painter.scale, settings.columns, settings.rows).sheet
    panel_size = sheet.width / (settings.columns + 2 * MARGIN)
    return ink_textures_for(painter, panel_size, theme, settings.inks("panels"))
