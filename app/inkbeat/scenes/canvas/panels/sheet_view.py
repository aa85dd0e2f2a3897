"""A sheet on the screen. Wet ink is drawn afresh each frame, over a texture of the dry ink."""

from collections import deque
from collections.abc import Mapping

from inkbeat.canvas.grid import OPACITIES, Panel
from inkbeat.canvas.painting import Dab
from inkbeat.canvas.palettes import Palette
from inkbeat.canvas.render.blots import variant_of
from inkbeat.canvas.render.paper import MARGIN, bloom, sheet_colour
from inkbeat.scenes.canvas.panels.dry_layer import DryLayer
from inkbeat.scenes.canvas.panels.ink_textures import InkTextures, ink_textures_for
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out

BLOOM_S = 0.5
FADE_S = 0.3
COVERED_S = 0.12
"""How long ink takes to go when it is undone, and when it is painted over."""
WIPE_S = 0.5
MAX_FADING = 36
"""When more ink than this goes at once, the whole sheet fades instead."""
DRYING_S = 0.08
"""Ink dries in batches this far apart, because switching to the dry layer costs more than a dab."""
MAX_WET = 96
MAX_WET_IN_SOFTWARE = 16


class SheetView:
    """Draws a sheet's ink, which blooms when it is laid and fades when it is removed."""

    def __init__(self, columns: int, rows: int, palette: Palette) -> None:
        self.grid, self._palette = (columns, rows), palette
        self._panels_across = columns + 2 * MARGIN
        self.dry = DryLayer(columns, rows)
        self._shown: dict[Panel, Dab] = {}
        self._wet: dict[Panel, tuple[Dab, float]] = {}
        self._leaving: dict[Panel, tuple[float, float]] = {}  # dry ink yet to fade: since, how long
        self._fading: deque[tuple[Dab, float, float]] = deque(maxlen=MAX_FADING)
        self._drying_s = 0.0
        self._wiped_s: float | None = None

    def panel_size(self, box: Box) -> float:
        return box.width / self._panels_across

    def textures(self, painter: Painter, box: Box, theme: str) -> InkTextures:
        return ink_textures_for(painter, self.panel_size(box), theme, self._palette)

    def to_units(self, box: Box, x: float, y: float) -> tuple[float, float]:
        """Return where a place in panels lies when the sheet is drawn in `box`."""
        size = self.panel_size(box)
        return box.x + (x + MARGIN) * size, box.y + (y + MARGIN) * size

    def centre_of(self, box: Box, panel: Panel) -> tuple[float, float]:
        return self.to_units(box, panel[0] + 0.5, panel[1] + 0.5)

    def to_panels(self, box: Box, x: float, y: float) -> tuple[float, float]:
        size = self.panel_size(box)
        return (x - box.x) / size - MARGIN, (y - box.y) / size - MARGIN

    def show(self, visible: Mapping[Panel, Dab], now_s: float) -> None:
        """Let whatever differs from `visible` bloom or fade."""
        gone = [panel for panel, dab in self._shown.items() if visible.get(panel) != dab]
        if len(gone) > MAX_FADING:
            self._shown, self._wet, self._leaving, self._wiped_s = {}, {}, {}, now_s
        else:
            for panel in gone:
                self._remove(panel, now_s, COVERED_S if panel in visible else FADE_S)
        for panel, dab in visible.items():
            if panel not in self._shown:
                self.add(dab, now_s)
        self._drying_s = now_s

    def add(self, dab: Dab, now_s: float) -> None:
        panel = dab.panel
        self._remove(panel, now_s, COVERED_S)
        self._shown[panel], self._wet[panel] = dab, (dab, now_s)

    def draw(self, painter: Painter, textures: InkTextures, box: Box, now_s: float) -> None:
        max_wet = MAX_WET_IN_SOFTWARE if painter.is_software else MAX_WET
        if self._wiped_s is not None and now_s - self._wiped_s >= WIPE_S:
            self._wiped_s = None
            self.dry.clear()
        if self._wiped_s is None and (now_s >= self._drying_s or len(self._wet) > max_wet):
            self._dry_ink(now_s, max_wet * 2 // 3)
        # Smoothing nearly doubles the cost on software GL, and near full size it hardly shows.
        size = self.panel_size(box)
        smooth = not (painter.is_software and 0.8 < size * painter.scale / textures.panel_px < 1.01)
        self.dry.draw(painter, textures, box, smooth=smooth)
        if self._wiped_s is not None:
            cover = ease_in_out((now_s - self._wiped_s) / WIPE_S)
            painter.fill(box, sheet_colour(textures.theme), cover)
        for dab, spread, fade in self._blots(now_s, max_wet):
            x, y = self.centre_of(box, dab.panel)
            opacity = fade * OPACITIES[dab.level]
            textures.blot(painter, x, y, spread * size, dab.ink, opacity, variant_of(dab), smooth)

    def _remove(self, panel: Panel, now_s: float, fade_s: float) -> None:
        if dab := self._shown.pop(panel, None):
            if self._wet.pop(panel, None):
                self._fading.append((dab, now_s + fade_s, fade_s))
            else:
                self._leaving[panel] = now_s, fade_s

    def _dry_ink(self, now_s: float, left_wet: int) -> None:
        self._drying_s = now_s + DRYING_S
        for panel, (since_s, fade_s) in self._leaving.items():
            gone_s = min(now_s, since_s + DRYING_S) + fade_s
            self._fading.append((self.dry.pop(panel), gone_s, fade_s))
        self._leaving.clear()
        for panel, (dab, since_s) in list(self._wet.items()):
            if now_s - since_s < BLOOM_S and len(self._wet) <= left_wet:
                break
            del self._wet[panel]
            self.dry.put(dab)

    def _blots(self, now_s: float, max_wet: int) -> list[tuple[Dab, float, float]]:
        """Return the ink that is blooming or fading, with its shares of full size and opacity."""
        while self._fading and self._fading[0][1] <= now_s:
            self._fading.popleft()
        blots = [
            (dab, 1.0, (gone_s - now_s) / fade_s)
            for dab, gone_s, fade_s in self._fading
            if now_s < gone_s
        ]
        wet = list(self._wet.values())[-max_wet:]
        return blots + [(dab, *bloom((now_s - since_s) / BLOOM_S)) for dab, since_s in wet]
