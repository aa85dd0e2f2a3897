"""What scenes draw with. Nothing is kept between frames: a scene paints all of each one.

Places and sizes are in units (see `geometry`). Angles are radians, clockwise. Shapes and pictures
cover each other in the order given; words and icons lie above them until the next `layer()`.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from pyglet import gl

from inkbeat.ink import Rgb
from inkbeat.typeface import Weight
from inkbeat.ui.drawing.batch import QuadBatch
from inkbeat.ui.drawing.shaders import FLOATS_PER_QUAD, RIM_DEPTH, SIDE
from inkbeat.ui.drawing.text_layout import AtlasRegion, GlyphAtlas, laid_out, shortened, wrapped
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.drawing.viewport import Viewport
from inkbeat.ui.geometry import Box
from inkbeat.ui.icons import Icon

Align = Literal["left", "centre", "right"]
WHITE: Rgb = (1.0, 1.0, 1.0)
WHOLE = (0.0, 0.0, 1.0, 1.0)

_FILLED = 1e6
_LARGE_PX = 30_000
_CORNER_BULGE = 1 - 0.5**0.5
_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.36
_LINE_HEIGHT = 1.3
_TEXT_BUDGET_S = 0.002
_COLOUR_AS_IT_IS = (gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)


class Painter:
    def __init__(self, width_px: int, height_px: int):
        self._batch = QuadBatch()
        self._letters: list[float] = []
        self._lettering = GlyphAtlas(2048 if height_px <= 1440 else 4096, self._draw_all)
        self.is_software = any(
            name in gl.gl_info.get_renderer() for name in ("llvmpipe", "softpipe", "SWR")
        )
        self.set_view(width_px, height_px, np.eye(3))

    def set_view(self, width_px: int, height_px: int, warp: NDArray[np.float64]) -> None:
        """Follow the window's size and the keystone's homography."""
        self._view = Viewport(width_px, height_px, warp)
        self.area = self._view.area
        self.scale = self._view.scale
        """Pixels to the unit."""

    @contextmanager
    def frame(self, ground: Rgb, *, all_text: bool = True) -> Iterator[None]:
        """Unless `all_text`, new text that would make the frame late waits for the next one."""
        self._lettering.budget_s = math.inf if all_text else _TEXT_BUDGET_S
        self._aim_at_window()
        gl.glClearColor(*ground, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        try:
            yield
        finally:
            self.layer()
            for square, angle in self._view.surround:
                self._batch.aim(self._view.unwarped_to_clip)
                self.box(square, (0.0, 0.0, 0.0), angle=angle)
            self._batch.draw()

    @contextmanager
    def onto(self, picture: Texture, area: Box, *, clear: Rgb | bool = False) -> Iterator[None]:
        """Paint into a picture that stands for `area`. `clear=True` first makes it transparent."""
        self._draw_all()
        picture.framebuffer.bind()
        gl.glViewport(0, 0, picture.width_px, picture.height_px)
        x_scale, y_scale = 2 / area.width, 2 / area.height
        self._batch.aim(
            np.array(
                [
                    [x_scale, 0, -1 - area.x * x_scale],
                    [0, y_scale, -1 - area.y * y_scale],
                    [0, 0, 1],
                ]
            )
        )
        if clear:
            gl.glClearColor(*((0, 0, 0, 0) if clear is True else (*clear, 1)))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        window_scale, self.scale = self.scale, picture.width_px / area.width
        # A picture is painted only once, so none of its text can wait.
        budget_s, self._lettering.budget_s = self._lettering.budget_s, math.inf
        try:
            yield
        finally:
            self._draw_all()
            self.scale, self._lettering.budget_s = window_scale, budget_s
            picture.framebuffer.unbind()
            self._aim_at_window()

    def layer(self) -> None:
        """Let what follows cover the words and icons so far."""
        if self._letters:
            self._batch.add("mask", self._lettering.mask, self._letters)
            self._letters = []

    def fill(self, box: Box, colour: Rgb, alpha: float = 1.0) -> None:
        """Paint a rectangle with hard edges: the cheapest way to cover a large area."""
        x, y, width, height = box
        quad = (x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 0, 0, *colour, alpha)
        self._batch.add("flat!" if alpha >= 1 else "flat", None, quad + WHOLE)

    def box(
        self,
        box: Box,
        colour: Rgb,
        alpha: float = 1.0,
        *,
        radius: float = 0.0,
        stroke: float = _FILLED,
        soft: float = 0.0,
        angle: float = 0.0,
    ) -> None:
        """Paint a rounded box. `stroke` leaves only an inner outline; `soft` blurs the edge."""
        x, y, width, height = box
        half_x, half_y = width / 2, height / 2
        x, y = x + half_x, y + half_y
        self._shape(x, y, half_x, half_y, colour, alpha, radius, stroke, soft, angle)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Rgb,
        alpha: float = 1.0,
        *,
        stroke: float = _FILLED,
        soft: float = 0.0,
    ) -> None:
        self._shape(x, y, radius, radius, colour, alpha, radius, stroke, soft, 0.0)

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        width: float,
        colour: Rgb,
        alpha: float = 1.0,
    ) -> None:
        """Paint a line with round ends."""
        across, down = end[0] - start[0], end[1] - start[1]
        length = math.hypot(across, down) + width
        x, y, angle = start[0] + across / 2, start[1] + down / 2, math.atan2(down, across)
        self._shape(x, y, length / 2, width / 2, colour, alpha, width, _FILLED, 0.0, angle)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        share: float,
        colour: Rgb,
        alpha: float = 1.0,
        *,
        stroke: float = 8.0,
        angle: float = 0.0,
    ) -> None:
        """Paint `share` of a ring, clockwise from `angle` past twelve o'clock."""
        if share > 0:
            half, edge = math.pi * min(share, 1), 1.2 / self.scale
            place = (x, y, radius, radius, angle + half, edge, 0, 0)
            detail = (math.sin(half), math.cos(half), stroke / 2, 1 / edge)
            self._batch.add("arc", None, (*place, *colour, alpha, *detail))

    def image(
        self,
        picture: Texture,
        box: Box,
        colour: Rgb = WHITE,
        alpha: float = 1.0,
        *,
        uv: tuple[float, float, float, float] = WHOLE,
        angle: float = 0.0,
        opaque: bool = False,
    ) -> None:
        """Paint the part `uv` of a picture, tinted. `opaque` skips blending, which is quicker."""
        x, y, width, height = box
        place = (x + width / 2, y + height / 2, width / 2, height / 2, angle, 0, 0, 0)
        if picture.is_mask:
            kind = "mask"
        elif alpha < 1 or colour != WHITE:
            kind = "image"
        else:
            kind = "plain!" if opaque else "plain"
        self._batch.add(kind, picture, (*place, *colour, alpha, *uv))

    def cover(self, picture: Texture, box: Box) -> None:
        """Paint an opaque picture on the window. Pixel for pixel, software GL merely copies it."""
        scale, (window_x, window_y) = self.scale, self._view.size_px
        left, top = round(box.x * scale), round(box.y * scale)
        width, height = picture.width_px, picture.height_px
        if (
            self._view.is_straight
            and (round(box.width * scale), round(box.height * scale)) == (width, height)
            # A copy that had to be clipped would compile a shader of its own in mid-visit.
            and 0 <= left <= window_x - width
            and 0 <= top <= window_y - height
        ):
            source = picture.framebuffer
            self._batch.draw()
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.id)
            target = (left, window_y - top, left + width, window_y - top - height)
            gl.glBlitFramebuffer(0, 0, width, height, *target, *_COLOUR_AS_IT_IS)
        else:
            self.image(picture, box, opaque=True)

    def many(
        self,
        x: ArrayLike,
        y: ArrayLike,
        width: ArrayLike,
        height: ArrayLike,
        colour: ArrayLike,
        alpha: ArrayLike = 1.0,
        *,
        angle: ArrayLike = 0.0,
        radius: ArrayLike = 0.0,
        stroke: ArrayLike = _FILLED,
        picture: Texture | None = None,
        uv: ArrayLike = WHOLE,
    ) -> None:
        """Paint n boxes, or n sprites of `picture`, centred on the n values of `x`.

        Other arguments are one value for all, or one each: (n, 3) for `colour`, (n, 4) for `uv`.
        """
        if not (count := np.size(x)):
            return
        quads = np.zeros((count, FLOATS_PER_QUAD), np.float32)
        quads[:, 0], quads[:, 1], quads[:, 2], quads[:, 3] = x, y, width, height
        quads[:, 2:4] /= 2
        quads[:, 4], quads[:, 8:11], quads[:, 11] = angle, colour, alpha
        if picture:
            quads[:, 12:] = uv
            self._batch.add("mask" if picture.is_mask else "image", picture, quads.tobytes())
        else:
            edge = 1.5 / self.scale
            quads[:, 12] = np.minimum(radius, np.minimum(quads[:, 2], quads[:, 3]))
            quads[:, 5], quads[:, 13], quads[:, 14] = edge / 2, stroke, 1 / edge
            self._batch.add("shape", None, quads.tobytes())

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
        for part, after_px in parts:
            if stamp := self._lettering.word(part, size_px, weight):
                self._stamp(stamp, x + after_px / self.scale, y, colour, alpha)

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
        self._stamp(self._lettering.icon(icon, round(size * self.scale)), x, y, colour, alpha)

    def pixels(self) -> bytes:
        """Return what was painted in the window since the last flip: RGBA, bottom row first."""
        size_px = self._view.size_px
        pixels = np.empty((size_px[1], size_px[0], 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
        gl.glReadPixels(0, 0, *size_px, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels.tobytes()

    def snapshot(self) -> Image.Image:
        return Image.frombytes("RGB", self._view.size_px, self.pixels(), "raw", "RGBX", 0, -1)

    def _shape(
        self,
        x: float,
        y: float,
        half_x: float,
        half_y: float,
        colour: Rgb,
        alpha: float,
        radius: float,
        stroke: float,
        soft: float,
        angle: float,
    ) -> None:
        edge, radius = soft + 1.5 / self.scale, min(radius, half_x, half_y)
        quad = [x, y, half_x, half_y, angle, edge / 2, 0, 0, *colour, alpha]
        quad += (radius, stroke, 1 / edge, 0)
        if half_x * half_y * self.scale**2 > _LARGE_PX / 4:
            # On software GL a smooth-edged pixel costs 40 flat ones, so only a rim is painted so.
            rim = edge / 2 + (stroke != _FILLED) * stroke
            rim += _CORNER_BULGE * max(radius - rim, 0)
            if rim < min(half_x, half_y) / 2:
                quad[RIM_DEPTH] = rim + edge / 2
                if stroke == _FILLED:
                    self._batch.add("flat!" if alpha >= 1 else "flat", None, quad)
                for side in (1, 2, 3, 4):
                    quad[SIDE] = side
                    self._batch.add("shape", None, quad)
                return
        self._batch.add("shape", None, quad)

    def _stamp(self, stamp: AtlasRegion, x: float, y: float, colour: Rgb, alpha: float) -> None:
        # Whole pixels keep the letters crisp.
        half_x, half_y = stamp.width_px / 2, stamp.height_px / 2
        x_px = round(x * self.scale) + stamp.left_px + half_x
        y_px = round(y * self.scale) + stamp.top_px + half_y
        unit = 1 / self.scale
        self._letters += (x_px * unit, y_px * unit, half_x * unit, half_y * unit, 0, 0, 0, 0)
        self._letters += (*colour, alpha, *stamp.uv)

    def _draw_all(self) -> None:
        self.layer()
        self._batch.draw()

    def _aim_at_window(self) -> None:
        gl.glViewport(0, 0, *self._view.size_px)
        self._batch.aim(self._view.to_clip)
