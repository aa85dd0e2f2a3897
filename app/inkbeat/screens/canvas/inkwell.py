"""The blots and the paper as textures, made once for each size."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from inkbeat.canvas.grid import COLOURS
from inkbeat.canvas.render.blots import SPAN, VARIANTS, blot
from inkbeat.canvas.render.sheet import TILE_PANELS, ink_on, paper_tile
from inkbeat.ink import PAPERS, to_bytes
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.drawing.picture import Picture

_ACROSS = 8
_DOWN = VARIANTS // _ACROSS
_SIZES_KEPT = 4
BLOT_UV = np.array(
    [(n % _ACROSS, n // _ACROSS, n % _ACROSS + 1, n // _ACROSS + 1) for n in range(VARIANTS)]
) / (_ACROSS, _DOWN, _ACROSS, _DOWN)


class Inkwell:
    def __init__(self, panel_px: int, theme: str) -> None:
        self.panel_px, self.theme = panel_px, theme
        self.colours = np.array([ink_on(theme, ink) for ink in range(COLOURS)])
        side_px = round(SPAN * panel_px)
        atlas = Image.new("LA", (_ACROSS * side_px, _DOWN * side_px))
        for variant in range(VARIANTS):
            place = variant % _ACROSS * side_px, variant // _ACROSS * side_px
            atlas.paste(blot(variant, side_px), place)
        self.blots = Picture.of(atlas)
        self.paper = Picture.of(paper_tile(panel_px, theme))
        self.dotted_paper = Picture.of(self._dotted())

    def drop(
        self,
        painter: Painter,
        x: ArrayLike,
        y: ArrayLike,
        size: ArrayLike,
        inks: ArrayLike,
        alpha: ArrayLike,
        variants: ArrayLike,
    ) -> None:
        """Paint a blot about `size` across at each place."""
        side = SPAN * np.asarray(size)
        colours, uv = self.colours[np.asarray(inks, int)], BLOT_UV[np.asarray(variants, int)]
        painter.many(x, y, side, side, colours, alpha, picture=self.blots, uv=uv)

    def _dotted(self) -> Image.Image:
        """Return the paper with a pencil dot where four panels meet."""
        dot = Image.new("L", (4 * self.panel_px,) * 2)
        ImageDraw.Draw(dot).circle((2 * self.panel_px,) * 2, 0.115 * self.panel_px, 52)
        paper, mask = paper_tile(self.panel_px, self.theme).copy(), dot.reduce(4)
        for row, column in np.ndindex(TILE_PANELS, TILE_PANELS):
            place = column * self.panel_px, row * self.panel_px
            paper.paste(to_bytes(PAPERS[self.theme].text), place, mask)
        return paper


_INKWELLS: WeakKeyDictionary[Painter, dict[tuple[int, str], Inkwell]] = WeakKeyDictionary()


def inkwell_for(painter: Painter, panel: float, theme: str) -> Inkwell:
    """Return the inkwell for panels of `panel` units. Software GL gets coarser ink above 1080p."""
    key = min(max(round(panel * painter.scale), 4), 64 if painter.is_software else 128), theme
    known = _INKWELLS.setdefault(painter, {})
    known[key] = known.pop(key) if key in known else Inkwell(*key)
    if len(known) > _SIZES_KEPT:
        del known[next(iter(known))]
    return known[key]
