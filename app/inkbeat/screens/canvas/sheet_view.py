"""A sheet on the screen. Wet ink is drawn afresh each frame; dry ink is kept in a texture.

The texture is made of cells, each centred where four panels meet. A blot reaches half a panel past
its own, so it covers exactly four cells, and a cell can be repainted from at most four blots.
"""

from collections.abc import Mapping

import numpy as np
from pyglet import gl

from inkbeat.canvas.grid import OPACITIES, Panel
from inkbeat.canvas.painting import Dab
from inkbeat.canvas.render.blots import variant_of
from inkbeat.canvas.render.sheet import MARGIN, TILE_PANELS, bloom, sheet_colour
from inkbeat.screens.canvas.inkwell import BLOT_UV, Inkwell
from inkbeat.screens.drawing.painter import WHITE, Painter
from inkbeat.screens.drawing.picture import Picture
from inkbeat.screens.geometry import Box, ease_in_out

BLOOM_S = 0.5
FADE_S = 0.3
COVERED_S = 0.12
"""How long ink takes to go when it is undone, and when it is painted over."""
WIPE_S = 0.5
MOST_FADING = 36
"""When more ink than this goes at once, the whole sheet fades instead."""
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


class SheetView:
    def __init__(self, columns: int, rows: int, *, dotted: bool = False) -> None:
        self.columns, self.rows, self._dotted = columns, rows, dotted
        self._shown: dict[Panel, Dab] = {}
        self._dry: dict[Panel, Dab] = {}
        self._wet: dict[Panel, tuple[Dab, float]] = {}
        self._fading: list[tuple[Dab, float, float]] = []  # with when it is gone, and its fade
        self._stale: set[Panel] = set()  # cells to repaint
        self._wiped_s: float | None = None
        self._inkwell: Inkwell | None = None
        self._picture: Picture | None = None

    @property
    def grid(self) -> tuple[int, int]:
        return self.columns, self.rows

    @property
    def aspect(self) -> float:
        return (self.columns + 2 * MARGIN) / (self.rows + 2 * MARGIN)

    def panel_size(self, box: Box) -> float:
        return box.width / (self.columns + 2 * MARGIN)

    def to_units(self, box: Box, x: float, y: float) -> tuple[float, float]:
        """Return where a place in panels lies when the sheet is drawn in `box`."""
        size = self.panel_size(box)
        return box.x + (x + MARGIN) * size, box.y + (y + MARGIN) * size

    def to_panels(self, box: Box, x: float, y: float) -> tuple[float, float]:
        size = self.panel_size(box)
        return (x - box.x) / size - MARGIN, (y - box.y) / size - MARGIN

    def show(self, visible: Mapping[Panel, Dab], now_s: float) -> None:
        """Let whatever differs from `visible` bloom or fade."""
        gone = [panel for panel, dab in self._shown.items() if visible.get(panel) != dab]
        if len(gone) > MOST_FADING:
            self._shown, self._dry, self._wet, self._wiped_s = {}, {}, {}, now_s
        else:
            for panel in gone:
                self._remove(panel, now_s, COVERED_S if panel in visible else FADE_S)
        for panel, dab in visible.items():
            if panel not in self._shown:
                self.add(dab, now_s)

    def show_dry(self, visible: Mapping[Panel, Dab]) -> None:
        """Start from a painting whose ink has dried."""
        self._shown, self._dry, self._wet, self._inkwell = dict(visible), dict(visible), {}, None

    def add(self, dab: Dab, now_s: float) -> None:
        self._remove(dab.panel, now_s, COVERED_S)
        self._shown[dab.panel], self._wet[dab.panel] = dab, (dab, now_s)

    def draw(
        self, painter: Painter, inkwell: Inkwell, box: Box, now_s: float, alpha: float = 1.0
    ) -> None:
        if self._wiped_s is not None and now_s - self._wiped_s >= WIPE_S:
            self._wiped_s = self._inkwell = None
        if inkwell is not self._inkwell or self._picture is None:
            self._picture = self._fresh_paper(painter, inkwell)
        most_wet = 14 if painter.is_software else 96
        if self._wiped_s is None:
            self._dry_ink(now_s, most_wet)
            self._repaint(painter, inkwell, self._picture)
        _draw_shadow(painter, box, alpha * (0.15 if inkwell.theme == "light" else 0.6))
        # Smoothing nearly doubles the cost on software GL, and near full size it hardly shows.
        at_full_size = 0.8 < box.width * painter.scale / self._picture.width_px < 1.01
        _set_smoothing(self._picture, not (painter.is_software and at_full_size))
        if alpha < 1:
            painter.image(self._picture, box, alpha=alpha)
        else:
            painter.cover(self._picture, box)
        if self._wiped_s is not None:
            veil = ease_in_out((now_s - self._wiped_s) / WIPE_S)
            painter.fill(box, sheet_colour(inkwell.theme), alpha * veil)
        self._draw_wet_ink(painter, inkwell, box, now_s, most_wet, alpha)

    def _remove(self, panel: Panel, now_s: float, fade_s: float) -> None:
        if dab := self._shown.pop(panel, None):
            self._fading.append((dab, now_s + fade_s, fade_s))
            self._wet.pop(panel, None)
            if self._dry.pop(panel, None):
                self._touch(panel)

    def _touch(self, panel: Panel) -> None:
        for across, down in _QUARTERS:
            self._stale.add((panel[0] + across, panel[1] + down))

    def _dry_ink(self, now_s: float, most_wet: int) -> None:
        while self._wet:
            panel = next(iter(self._wet))
            dab, since_s = self._wet[panel]
            if now_s - since_s < BLOOM_S and len(self._wet) <= most_wet:
                break
            del self._wet[panel]
            self._dry[panel] = dab
            self._touch(panel)

    def _fresh_paper(self, painter: Painter, inkwell: Inkwell) -> Picture:
        area = self._cells()
        size_px = round(area.width) * inkwell.panel_px, round(area.height) * inkwell.panel_px
        picture = self._picture
        if picture is None or (picture.width_px, picture.height_px) != size_px:
            picture = Picture(*size_px)
        with painter.onto(picture, area):
            for top in range(0, self.rows + 1, TILE_PANELS):
                for left in range(0, self.columns + 1, TILE_PANELS):
                    tile = Box(left, top, TILE_PANELS, TILE_PANELS)
                    painter.image(self._paper(inkwell), tile, opaque=True)
        self._inkwell = inkwell
        for panel in self._dry:
            self._touch(panel)
        return picture

    def _repaint(self, painter: Painter, inkwell: Inkwell, picture: Picture) -> None:
        if not self._stale:
            return
        cells, self._stale = list(self._stale), set()
        quarters = []
        for column, row in cells:
            for across, down in _QUARTERS:
                if dab := self._dry.get((column - across, row - down)):
                    look = variant_of(dab), dab.ink, dab.level
                    quarters.append((dab.time_ms, column, row, across, down, *look))
        with painter.onto(picture, self._cells()):
            places = np.array(cells)
            corner = places % TILE_PANELS
            uv = np.hstack([corner, corner + 1]) / TILE_PANELS
            x, y = places.T + 0.5
            painter.many(x, y, 1, 1, WHITE, picture=self._paper(inkwell), uv=uv)
            if quarters:
                table = np.array(sorted(quarters))
                half = (BLOT_UV[0, 2:] - BLOT_UV[0, :2]) / 2
                start = BLOT_UV[table[:, 5], :2] + table[:, 3:5] * half
                x, y = table[:, 1:3].T + 0.5
                ink = inkwell.colours[table[:, 6]], np.take(OPACITIES, table[:, 7])
                uv = np.hstack([start, start + half])
                painter.many(x, y, 1, 1, *ink, picture=inkwell.blots, uv=uv)

    def _draw_wet_ink(
        self, painter: Painter, inkwell: Inkwell, box: Box, now_s: float, most: int, alpha: float
    ) -> None:
        self._fading = [old for old in self._fading[-MOST_FADING:] if now_s < old[1]]
        blots = [(dab, 1.0, (gone_s - now_s) / fade_s) for dab, gone_s, fade_s in self._fading]
        wet = list(self._wet.values())[-most:]
        blots += [(dab, *bloom((now_s - since_s) / BLOOM_S)) for dab, since_s in wet]
        if not blots:
            return
        rows = [
            (dab.column, dab.row, size, dab.ink, strength * OPACITIES[dab.level], variant_of(dab))
            for dab, size, strength in blots
        ]
        column, row, size, inks, opacity, variants = np.array(rows).T
        x, y = self.to_units(box, column + 0.5, row + 0.5)
        inkwell.drop(painter, x, y, size * self.panel_size(box), inks, alpha * opacity, variants)

    def _cells(self) -> Box:
        return Box(0, 0, self.columns + 1, self.rows + 1)

    def _paper(self, inkwell: Inkwell) -> Picture:
        return inkwell.dotted_paper if self._dotted else inkwell.paper


def _set_smoothing(picture: Picture, smooth: bool) -> None:
    gl.glBindTexture(gl.GL_TEXTURE_2D, picture.texture.id)
    for way in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, way, gl.GL_LINEAR if smooth else gl.GL_NEAREST)


def _draw_shadow(painter: Painter, box: Box, alpha: float) -> None:
    """Lift the sheet off the wall. Only strips are painted, since the sheet hides the rest."""
    depth = 6 + box.width / 120
    x, y, width, height = box
    for strip, strength in (
        (Box(x + depth, box.bottom - depth, width - 2 * depth, 1.25 * depth), 1.0),
        (Box(x, y + depth, depth, height - 1.3 * depth), 0.8),
        (Box(box.right - depth, y + depth, depth, height - 1.3 * depth), 0.8),
        (Box(x + depth, y + 0.2 * depth, width - 2 * depth, depth), 0.6),
    ):
        painter.box(strip, (0.05, 0.04, 0.08), alpha * strength, soft=1.5 * depth)
