"""The paper with its shadow, pencil and dry ink, in a picture that is repainted cell by cell.

The sheet is made of cells, each centred where four panels meet. A blot reaches half a panel past
its own, so it covers exactly four cells, and a cell can be repainted from at most four blots.
"""

import math
from collections.abc import Mapping
from itertools import product

from pyglet import gl

from inkbeat.canvas.grid import OPACITIES, Panel
from inkbeat.canvas.painting import Dab
from inkbeat.canvas.render.blots import variant_of
from inkbeat.canvas.render.paper import MARGIN, TILE_PANELS
from inkbeat.ink import PAPERS
from inkbeat.scenes.canvas.ink_textures import InkTextures, Uv, blot_quarter
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_SHADOW = (0.05, 0.04, 0.08)
_SHADOW_WIDTHS = 0.014
"""How far the shadow reaches, in widths of the sheet."""


class DryLayer:
    def __init__(self, columns: int, rows: int, *, dotted: bool) -> None:
        self._cells, self._dotted = Box(0, 0, columns + 1, rows + 1), dotted
        self._dabs: dict[Panel, Dab] = {}
        self._pencil: dict[Panel, list[tuple[Box, Uv]]] = {}  # the parts of dots in each cell
        self._stale: set[Panel] = set()
        self._inkwell: InkTextures | None = None
        self._picture: Texture | None = None
        self._border = 0.0  # of wall around the sheet, in panels
        self._is_smooth = True

    def replace(self, dabs: Mapping[Panel, Dab]) -> None:
        self._dabs, self._inkwell = dict(dabs), None

    def put(self, dab: Dab) -> None:
        self._dabs[dab.panel] = dab
        self._touch(dab.panel)

    def pop(self, panel: Panel) -> Dab:
        self._touch(panel)
        return self._dabs.pop(panel)

    def pencil(self, x: float, y: float, size: float) -> None:
        """Put a dot under the ink. It is placed and sized in panels, and at most one across."""
        dot = Box.around(x + MARGIN, y + MARGIN, size)
        for cell in product({int(dot.x), int(dot.right)}, {int(dot.y), int(dot.bottom)}):
            left, top = max(dot.x, cell[0]), max(dot.y, cell[1])
            right, bottom = min(dot.right, cell[0] + 1), min(dot.bottom, cell[1] + 1)
            u, u_end = (left - dot.x) / size, (right - dot.x) / size
            v, v_end = (top - dot.y) / size, (bottom - dot.y) / size
            part = Box(left, top, right - left, bottom - top), (u, v, u_end, v_end)
            self._pencil.setdefault(cell, []).append(part)
            self._stale.add(cell)

    def rub_out_pencil(self) -> None:
        self._stale.update(self._pencil)
        self._pencil = {}

    def draw(
        self, painter: Painter, inkwell: InkTextures, box: Box, alpha: float, *, smooth: bool
    ) -> None:
        if inkwell is not self._inkwell or self._picture is None:
            self._picture = self._fresh_paper(painter, inkwell)
        picture = self._picture
        if self._stale:
            with painter.onto(picture, self._cells.grown(self._border)):
                for cell in self._stale:
                    self._lay_paper(painter, inkwell, Box(*cell, 1, 1))
                self._lay_ink(painter, inkwell)
        if smooth != self._is_smooth:
            self._is_smooth = smooth
            _set_smoothing(picture, smooth)
        whole = box.grown(self._border * box.width / self._cells.width)
        if alpha >= 1:
            painter.cover(picture, whole)
        elif alpha > 0:
            painter.image(picture, whole, alpha=alpha)

    def _touch(self, panel: Panel) -> None:
        self._stale.update((panel[0] + across, panel[1] + down) for across, down in _QUARTERS)

    def _fresh_paper(self, painter: Painter, inkwell: InkTextures) -> Texture:
        cells, panel_px = self._cells, inkwell.panel_px
        self._border = math.ceil(_SHADOW_WIDTHS * cells.width * panel_px + 3) / panel_px
        area = cells.grown(self._border)
        size_px = round(area.width * panel_px), round(area.height * panel_px)
        picture = self._picture
        if picture is None or (picture.width_px, picture.height_px) != size_px:
            picture, self._is_smooth = Texture(*size_px), True
        self._inkwell, self._stale = inkwell, set(self._pencil)
        for panel in self._dabs:
            self._touch(panel)
        with painter.onto(picture, area, clear=PAPERS[inkwell.theme].ground):
            reach, alpha = self._border, 0.15 if inkwell.theme == "light" else 0.6
            shadow = cells._replace(y=0.2 * reach)
            painter.box(shadow, _SHADOW, alpha, radius=reach / 2, soft=1.3 * reach)
            for top in range(0, round(cells.height), TILE_PANELS):
                for left in range(0, round(cells.width), TILE_PANELS):
                    size = (
                        min(TILE_PANELS, cells.width - left),
                        min(TILE_PANELS, cells.height - top),
                    )
                    self._lay_paper(painter, inkwell, Box(left, top, *size))
            self._lay_ink(painter, inkwell)
        return picture

    def _lay_paper(self, painter: Painter, inkwell: InkTextures, part: Box) -> None:
        left, top = part.x / TILE_PANELS % 1, part.y / TILE_PANELS % 1
        uv = left, top, left + part.width / TILE_PANELS, top + part.height / TILE_PANELS
        paper = inkwell.dotted_paper if self._dotted else inkwell.paper
        painter.image(paper, part, uv=uv, opaque=True)

    def _lay_ink(self, painter: Painter, inkwell: InkTextures) -> None:
        """Pencil and ink the stale cells, the oldest blot first."""
        for cell in self._stale & self._pencil.keys():
            for part, uv in self._pencil[cell]:
                painter.image(inkwell.pencil_dot, part, PAPERS[inkwell.theme].text, 0.3, uv=uv)
        quarters = [
            (dab, column, row, across, down)
            for column, row in self._stale
            for across, down in _QUARTERS
            if (dab := self._dabs.get((column - across, row - down)))
        ]
        for dab, column, row, across, down in sorted(quarters):
            ink = inkwell.colours[dab.ink], OPACITIES[dab.level]
            uv = blot_quarter(variant_of(dab), across, down)
            painter.image(inkwell.unsmoothed_blots, Box(column, row, 1, 1), *ink, uv=uv)
        self._stale.clear()


def _set_smoothing(picture: Texture, smooth: bool) -> None:
    gl.glBindTexture(gl.GL_TEXTURE_2D, picture.gl_texture.id)
    for way in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, way, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
