"""The painter's text and icons."""

from typing import Literal

from inkbeat.ink import Rgb
from inkbeat.typeface import Weight
from inkbeat.ui.drawing.batch import QuadBatch
from inkbeat.ui.drawing.glyph_atlas import AtlasRegion, GlyphAtlas
from inkbeat.ui.drawing.text_layout import laid_out, shortened, wrapped
from inkbeat.ui.geometry import Box
from inkbeat.ui.icons import Icon

Align = Literal["left", "centre", "right"]

_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.36
_LINE_HEIGHT = 1.3


class TextMixin:
    """The methods of `Painter` that draw from the glyph atlas, in one run of quads a layer."""

    scale: float
    _batch: QuadBatch
    _atlas: GlyphAtlas
    _glyph_quads: list[float]

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Rgb,
        alpha: float = 1.0,
        *,
        weight: Weight = "Regular",
        align: Align = "centre",
        max_width: float = 1800.0,
    ) -> None:
        """Write one line, with the middle of its capitals at `y`. Keep `size` to a few values."""
        size_px = round(size * self.scale)
        parts, width_px = laid_out(shortened(text, size, weight, max_width), size_px, weight)
        x -= _SHARE_BEFORE[align] * width_px / self.scale
        y += _HALF_CAP_HEIGHT * size
        for part, offset_px in parts:
            if region := self._atlas.text(part, size_px, weight):
                self._add_glyph(region, x + offset_px / self.scale, y, colour, alpha)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Rgb,
        alpha: float = 1.0,
        *,
        weight: Weight = "Regular",
        align: Align = "centre",
    ) -> None:
        """Write wrapped lines, centred in the height of `box`."""
        lines = wrapped(text, size, weight, box.width)
        x = box.x + _SHARE_BEFORE[align] * box.width
        for number, line in enumerate(lines):
            y = box.centre[1] + (number - (len(lines) - 1) / 2) * size * _LINE_HEIGHT
            self.text(line, x, y, size, colour, alpha, weight=weight, align=align)

    def icon(
        self, icon: Icon, x: float, y: float, size: float, colour: Rgb, alpha: float = 1.0
    ) -> None:
        self._add_glyph(self._atlas.icon(icon, round(size * self.scale)), x, y, colour, alpha)

    def layer(self) -> None:
        """Let what follows cover the text and icons so far."""
        if self._glyph_quads:
            self._batch.add("mask", self._atlas.texture, self._glyph_quads)
            self._glyph_quads = []

    def _add_glyph(
        self, region: AtlasRegion, x: float, y: float, colour: Rgb, alpha: float
    ) -> None:
        # Whole pixels keep the letters crisp.
        half_x, half_y = region.width_px / 2, region.height_px / 2
        x_px = round(x * self.scale) + region.left_px + half_x
        y_px = round(y * self.scale) + region.top_px + half_y
        unit = 1 / self.scale
        self._glyph_quads += (x_px * unit, y_px * unit, half_x * unit, half_y * unit, 0, 0, 0, 0)
        self._glyph_quads += (*colour, alpha, *region.uv)

    def _flush(self) -> None:
        self.layer()
        self._batch.draw()
