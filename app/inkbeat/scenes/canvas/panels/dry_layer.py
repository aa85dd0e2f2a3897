"""The dry layer: the paper, its shadow, the outline and dry ink, in one cached texture.

The sheet is made of cells, each centred where four panels meet. A blot reaches half a panel past
its own, so it covers exactly four cells, and a cell can be repainted from at most four blots.
"""

import math
from itertools import product

from inkbeat.canvas.grid import OPACITIES, Panel
from inkbeat.canvas.painting import Dab
from inkbeat.canvas.render.blots import variant_of
from inkbeat.canvas.render.paper import MARGIN, TILE_PANELS
from inkbeat.ink import PAPERS
from inkbeat.scenes.canvas.panels.ink_textures import InkTextures, Uv, blot_quarter
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_SHADOW = (0.05, 0.04, 0.08)
_SHADOW_WIDTHS = 0.014
"""How far the shadow reaches, in widths of the sheet."""


class DryLayer:
    """The parts of a sheet that do not move. Only the cells that change are repainted."""

    def __init__(self, columns: int, rows: int) -> None:
        self._cells = Box(0, 0, columns + 1, rows + 1)
        self._dabs: dict[Panel, Dab] = {}
        self._pencil: dict[Panel, list[tuple[Box, Uv]]] = {}  # the parts of dots in each cell
        self._stale: set[Panel] = set()
        self._textures: InkTextures | None = None
        self._target: Texture | None = None
        self._border = 0.0  # of background around the sheet, in panels

    def clear(self) -> None:
        self._dabs, self._textures = {}, None

    def put(self, dab: Dab) -> None:
        self._dabs[dab.panel] = dab
        self._invalidate(dab.panel)

    def pop(self, panel: Panel) -> Dab:
        self._invalidate(panel)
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

    def erase_pencil(self) -> None:
        self._stale.update(self._pencil)
        self._pencil = {}

    def draw(self, painter: Painter, textures: InkTextures, box: Box, *, smooth: bool) -> None:
        if textures is not self._textures or self._target is None:
            self._target = self._repaint(painter, textures)
        target = self._target
        if self._stale:
            with painter.onto(target, self._cells.grown(self._border)):
                for cell in self._stale:
                    self._paint_paper(painter, textures, Box(*cell, 1, 1))
                self._paint_ink(painter, textures)
        target.set_smooth(smooth)
        painter.cover(target, box.grown(self._border * box.width / self._cells.width))

    def _invalidate(self, panel: Panel) -> None:
        self._stale.update((panel[0] + across, panel[1] + down) for across, down in _QUARTERS)

    def _repaint(self, painter: Painter, textures: InkTextures) -> Texture:
        cells, panel_px = self._cells, textures.panel_px
        self._border = math.ceil(_SHADOW_WIDTHS * cells.width * panel_px + 3) / panel_px
        area = cells.grown(self._border)
        size_px = round(area.width * panel_px), round(area.height * panel_px)
        target = self._target
        if target is None or (target.width_px, target.height_px) != size_px:
            target = Texture(*size_px)
        self._textures, self._stale = textures, set(self._pencil)
        for panel in self._dabs:
            self._invalidate(panel)
        with painter.onto(target, area, clear=PAPERS[textures.theme].background):
            reach, alpha = self._border, 0.15 if textures.theme == "light" else 0.6
            shadow = cells._replace(y=0.2 * reach)
            painter.box(shadow, _SHADOW, alpha, radius=reach / 2, soft=1.3 * reach)
            for top in range(0, round(cells.height), TILE_PANELS):
                for left in range(0, round(cells.width), TILE_PANELS):
                    width = min(TILE_PANELS, cells.width - left)
                    height = min(TILE_PANELS, cells.height - top)
                    self._paint_paper(painter, textures, Box(left, top, width, height))
            self._paint_ink(painter, textures)
        return target

    def _paint_paper(self, painter: Painter, textures: InkTextures, part: Box) -> None:
        left, top = part.x / TILE_PANELS % 1, part.y / TILE_PANELS % 1
        uv = left, top, left + part.width / TILE_PANELS, top + part.height / TILE_PANELS
        painter.image(textures.paper, part, uv=uv, opaque=True)

    def _paint_ink(self, painter: Painter, textures: InkTextures) -> None:
        """Paint the pencil and the ink of the stale cells, the oldest blot first."""
        for cell in self._stale & self._pencil.keys():
            for part, uv in self._pencil[cell]:
                painter.image(textures.pencil_dot, part, PAPERS[textures.theme].text, 0.3, uv=uv)
        quarters = [
            (dab, column, row, across, down)
            for column, row in self._stale
            for across, down in _QUARTERS
            if (dab := self._dabs.get((column - across, row - down)))
        ]
        for dab, column, row, across, down in sorted(quarters):
            ink = textures.colours[dab.ink], OPACITIES[dab.level]
            uv = blot_quarter(variant_of(dab), across, down)
            painter.image(textures.unsmoothed_blots, Box(column, row, 1, 1), *ink, uv=uv)
        self._stale.clear()
