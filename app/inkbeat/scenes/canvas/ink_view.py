"""Brush strokes on the screen: an `InkImage`, of which the parts that change go to a texture."""

from collections.abc import Sequence

from inkbeat.canvas.painting import BrushPainting
from inkbeat.canvas.render.ink_exports import painting_box
from inkbeat.canvas.render.ink_image import InkImage, blank_paper
from inkbeat.canvas.strokes import BrushStroke
from inkbeat.scalars import clamp
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

PIXELS_PER_S = 5.5e6
"""How much ink is worked out in a second: about a fifth of a core's time."""
SOFTWARE_BLEED_STEP_S = 0.1
MIN_FRAME_S, MAX_FRAME_S = 0.008, 0.02
"""A late frame does no more work than one of this length, or the next would be late too."""
WIPE_POINTS = 900
"""When more than this goes at once, the sheet is wiped and what is left is laid again."""


def ink_scale(painter: Painter) -> float:
    """Return the ink's pixels to the unit. Software GL gets no more than 1080p."""
    return min(painter.scale, 1.0 if painter.is_software else 2.0)


class InkView:
    """Draws a sheet of strokes, and spreads the work of any large change over several frames."""

    def __init__(self, sheet: BrushPainting, theme: str, scale: float) -> None:
        """`sheet` gives the size and the palette. `scale` is in pixels to the unit."""
        self.theme, self.scale = theme, scale
        self.effort = 1.0
        """Multiplies the work done in each frame."""
        self._box, self._palette = painting_box(sheet, scale), sheet.palette
        self._image: InkImage | None = None
        self._texture: Texture | None = None
        self._strokes: Sequence[BrushStroke] = ()
        self._laid: Sequence[BrushStroke] = ()
        self._drawn_s: float | None = None

    @property
    def is_settled(self) -> bool:
        """Whether all that it was asked to show is drawn and dry."""
        return self._strokes == self._laid and (self._image is None or self._image.is_settled)

    def show(self, strokes: Sequence[BrushStroke]) -> None:
        self._strokes = strokes

    def release(self) -> None:
        """Free all but the texture, which is a fifth of the memory. Any change then starts anew."""
        if self.is_settled:
            self._image = None

    def draw(self, painter: Painter, box: Box, now_s: float) -> None:
        painter.cover(self.advance(painter, now_s), box)

    def advance(self, painter: Painter, now_s: float) -> Texture:
        """Do this frame's share of the work, and return the picture."""
        elapsed_s = MAX_FRAME_S if self._drawn_s is None else now_s - self._drawn_s
        self._drawn_s = now_s
        if self._texture is None or (self._strokes != self._laid and self._must_start_anew()):
            self._texture = self._wipe()
        if image := self._image:
            if self._strokes != self._laid:
                image.show(self._strokes)
                self._laid = self._strokes
            budget_px = self.effort * PIXELS_PER_S * clamp(elapsed_s, MIN_FRAME_S, MAX_FRAME_S)
            if painter.is_slow:
                budget_px /= 2
            if painter.may_take_long:
                image.work()
            elif painter.is_software:
                image.work(now_s, budget_px, SOFTWARE_BLEED_STEP_S)
            else:  # A graphics card leaves the processor free for larger, smoother bleeding.
                image.work(now_s, 2 * budget_px)
            for box, pixels in image.take_changes():
                self._texture.paste_pixels(pixels, box.left, box.top)
        return self._texture

    def _must_start_anew(self) -> bool:
        if self._image is None or len(self._strokes) >= len(self._laid):
            return self._image is None
        staying = {stroke.seed for stroke in self._strokes}
        going = sum(len(each.points) for each in self._laid if each.seed not in staying)
        return going > max(WIPE_POINTS, sum(len(each.points) for each in self._strokes))

    def _wipe(self) -> Texture:
        self._image, self._laid = InkImage(self._box, self.scale, self._palette, self.theme), ()
        texture = self._texture or Texture(self._box.right, self._box.bottom)
        tile = blank_paper(self.scale, self.theme)
        for top in range(0, texture.height_px, len(tile)):
            for left in range(0, texture.width_px, len(tile)):
                part = tile[: texture.height_px - top, : texture.width_px - left]
                texture.paste_pixels(part, left, top)
        return texture
