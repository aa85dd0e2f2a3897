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
from inkbeat.screens.drawing.batch import Batch
from inkbeat.screens.drawing.lettering import Lettering, Stamp, shortened, text_width, wrapped
from inkbeat.screens.drawing.picture import Picture
from inkbeat.screens.drawing.shaders import FLOATS_PER_QUAD
from inkbeat.screens.geometry import Box, pixels_per_unit
from inkbeat.screens.icons import Icon
from inkbeat.screens.keystone import SQUARE, project
from inkbeat.typeface import Weight

Align = Literal["left", "centre", "right"]
WHITE: Rgb = (1.0, 1.0, 1.0)
WHOLE = (0.0, 0.0, 1.0, 1.0)

_FILLED = 1e6
_LARGE_PX = 20_000
_CORNER_BULGE = 1 - 0.5**0.5
_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.36
_LINE_HEIGHT = 1.3
_WINDOW_TO_CLIP = np.array([[2.0, 0, -1], [0, -2, 1], [0, 0, 1]])


class Painter:
    def __init__(self, width_px: int, height_px: int):
        self._batch = Batch()
        self._letters: list[float] = []
        self._lettering = Lettering(2048 if height_px <= 1440 else 4096, self._draw_all)
        self.is_software = any(
            name in gl.gl_info.get_renderer() for name in ("llvmpipe", "softpipe", "SWR")
        )
        self.set_view(width_px, height_px, np.eye(3))

    def set_view(self, width_px: int, height_px: int, warp: NDArray[np.float64]) -> None:
        """Follow the window's size and the keystone's homography."""
        self._size_px, self._warp = (width_px, height_px), warp
        self.scale = pixels_per_unit(width_px, height_px)
        """Pixels to the unit."""
        self.area = Box(0, 0, width_px / self.scale, height_px / self.scale)
        self._to_clip = (
            _WINDOW_TO_CLIP @ warp @ np.diag([1 / self.area.width, 1 / self.area.height, 1])
        )
        self._is_straight = np.allclose(warp / warp[2, 2], np.eye(3))
        self._fills_window = {
            tuple(np.round(project(warp, *corner), 6)) for corner in SQUARE
        } == set(SQUARE)

    @contextmanager
    def frame(self, ground: Rgb) -> Iterator[None]:
        self._aim_at_window()
        gl.glClearColor(*ground, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        try:
            yield
        finally:
            self.layer()
            if not self._fills_window:
                self._mask_surround()
            self._batch.draw()

    @contextmanager
    def onto(self, picture: Picture, area: Box, *, clear: Rgb | bool = False) -> Iterator[None]:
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
        try:
            yield
        finally:
            self._draw_all()
            self.scale = window_scale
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
        half_x, half_y, edge = width / 2, height / 2, soft + 1.5 / self.scale
        radius = min(radius, half_x, half_y)
        place = (x + half_x, y + half_y, half_x, half_y, angle, edge / 2)
        paint = (*colour, alpha, radius, stroke, 1 / edge, 0)
        # On software GL a smooth-edged pixel costs 40 flat ones, so only a rim is painted so.
        rim = edge / 2 + (stroke != _FILLED) * stroke
        rim += _CORNER_BULGE * max(radius - rim, 0)
        if max(half_x - rim, 0) * max(half_y - rim, 0) * 4 * self.scale**2 < _LARGE_PX:
            self._batch.add("shape", None, (*place, 0, 0, *paint))
            return
        depth = rim + edge / 2
        if stroke == _FILLED:
            self._batch.add("flat!" if alpha >= 1 else "flat", None, (*place, 0, depth, *paint))
        for side in (1, 2, 3, 4):
            self._batch.add("shape", None, (*place, side, depth, *paint))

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
        box = Box(x - radius, y - radius, 2 * radius, 2 * radius)
        self.box(box, colour, alpha, radius=radius, stroke=stroke, soft=soft)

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
        box = Box.around(start[0] + across / 2, start[1] + down / 2, length, width)
        self.box(box, colour, alpha, radius=width, angle=math.atan2(down, across))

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
        picture: Picture,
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

    def cover(self, picture: Picture, box: Box) -> None:
        """Paint an opaque picture on the window. Pixel for pixel, software GL merely copies it."""
        left, top, width, height = (round(side * self.scale) for side in box)
        if (width, height) != (picture.width_px, picture.height_px) or not self._is_straight:
            self.image(picture, box, opaque=True)
            return
        source, top = picture.framebuffer, self._size_px[1] - top
        self._batch.draw()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.id)
        target = (left, top, left + width, top - height)
        gl.glBlitFramebuffer(0, 0, width, height, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)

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
        picture: Picture | None = None,
        uv: ArrayLike = WHOLE,
    ) -> None:
        """Paint n boxes, or n sprites of `picture`, centred on the n values of `x`.

        Other arguments are one value for all, or one each: (n, 3) for `colour`, (n, 4) for `uv`.
        """
        quads = np.zeros((np.size(x), FLOATS_PER_QUAD), np.float32)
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
        most_width: float = 1800.0,
    ) -> None:
        """Write one line, with the middle of its capitals at `y`. Keep `size` to a few values."""
        text = shortened(text, size, weight, most_width)
        x -= _SHARE_BEFORE[align] * text_width(text, size, weight)
        y += _HALF_CAP_HEIGHT * size
        size_px = round(size * self.scale)
        # Scores and clocks change every frame, so they are put together from single figures.
        for part in text if text[:1].isdigit() and not text[-1].isalpha() else (text,):
            if part.strip():
                self._stamp(self._lettering.word(part, size_px, weight), x, y, colour, alpha)
            x += text_width(part, size, weight)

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
        pixels = np.empty((self._size_px[1], self._size_px[0], 4), np.uint8)
        gl.glReadPixels(0, 0, *self._size_px, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels.tobytes()

    def snapshot(self) -> Image.Image:
        return Image.frombytes("RGB", self._size_px, self.pixels(), "raw", "RGBX", 0, -1)

    def _stamp(self, stamp: Stamp, x: float, y: float, colour: Rgb, alpha: float) -> None:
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
        gl.glViewport(0, 0, *self._size_px)
        self._batch.aim(self._to_clip)

    def _mask_surround(self) -> None:
        """Black out the half-plane beyond each edge of a keystoned picture."""
        _, _, width, height = self.area
        self._batch.aim(_WINDOW_TO_CLIP @ np.diag([1 / width, 1 / height, 1]))
        far = 4 * width
        corners = [
            complex(x * width, y * height)
            for x, y in (project(self._warp, *corner) for corner in SQUARE)
        ]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            outward = 1j * (end - start) / abs(end - start)
            if ((start - sum(corners) / 4) / outward).real < 0:
                outward = -outward
            centre = start + outward * far / 2
            box = Box.around(centre.real, centre.imag, far)
            self.box(box, (0.0, 0.0, 0.0), angle=math.atan2(outward.imag, outward.real))
