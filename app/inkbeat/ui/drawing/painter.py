"""The painter's frames, render targets and textures. Its shapes and text are mixed in."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from inkbeat.ink import Rgb
from inkbeat.ui.drawing.batch import QuadBatch, quad_bounds
from inkbeat.ui.drawing.glyph_atlas import GlyphAtlas
from inkbeat.ui.drawing.shaders import FLOATS_PER_QUAD, WHOLE_UV
from inkbeat.ui.drawing.shapes import ShapeMixin
from inkbeat.ui.drawing.text import TextMixin
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.drawing.viewport import Viewport, area_to_clip
from inkbeat.ui.drawing.warped_copies import WarpedCopies
from inkbeat.ui.geometry import Box

WHITE: Rgb = (1.0, 1.0, 1.0)

_TEXT_BUDGET_S = 0.002


class Painter(ShapeMixin, TextMixin):
    """The immediate-mode 2D renderer that scenes draw with: a scene paints all of each frame.

    Places and sizes are in units (see `geometry`). Angles are radians, clockwise. Shapes and
    textures cover each other in the order given; text and icons lie above them until `layer()`.
    """

    def __init__(self, width_px: int, height_px: int):
        self._batch = QuadBatch()
        self._glyph_quads = []
        self._atlas = GlyphAtlas(2048 if height_px <= 1440 else 4096, self._flush)
        self.is_software = any(
            name in gl.gl_info.get_renderer() for name in ("llvmpipe", "softpipe", "SWR")
        )
        self.may_take_long = True
        """Whether this frame is a still picture, in which nothing may wait for a later one."""
        self.set_view(width_px, height_px, np.eye(3))

    def set_view(
        self, width_px: int, height_px: int, warp: NDArray[np.float64], rotate: int = 0
    ) -> None:
        """Follow the window's size, the keystone's homography and then a clockwise turn."""
        self._viewport = Viewport(width_px, height_px, warp, rotate)
        self.is_slow = self.is_software and not self._viewport.is_straight
        """Whether software GL warps or turns the picture, which takes it twice as long."""
        self._copies = WarpedCopies(self._batch, self._viewport) if self.is_slow else None
        self.area = self._viewport.area
        self.scale = self._viewport.scale
        """Pixels to the unit."""

    @contextmanager
    def frame(
        self, background: Rgb, *, all_text: bool = True, is_covered: bool = False
    ) -> Iterator[None]:
        """Unless `all_text`, new text that would make the frame late waits for the next one.

        `is_covered` promises that every pixel will be painted.
        """
        self._atlas.budget_s = math.inf if all_text else _TEXT_BUDGET_S
        self.may_take_long = all_text
        self._target_window()
        if self._copies:
            self._copies.begin_frame()
        # Only whole-pixel copies are sure to meet, so a warped picture is always cleared.
        if not (is_covered and self._viewport.is_straight):
            gl.glClearColor(*background, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        try:
            yield
        finally:
            self.layer()
            for square, angle in self._viewport.surround:
                self._batch.set_projection(self._viewport.unwarped_to_clip)
                self.box(square, (0.0, 0.0, 0.0), angle=angle)
            self._batch.draw()

    @contextmanager
    def onto(self, texture: Texture, area: Box, *, clear: Rgb | None = None) -> Iterator[None]:
        """Paint into a texture that stands for `area`. `clear` is a colour to fill it with."""
        self._flush()
        texture.framebuffer.bind()
        gl.glViewport(0, 0, texture.width_px, texture.height_px)
        self._batch.set_projection(area_to_clip(area))
        copies, self._copies = self._copies, None
        if copies:
            self._batch.on_draw = partial(_mark_painted, texture, area)
        if clear:
            texture.mark_changed(np.array([(0, 0, texture.width_px, texture.height_px)]))
            gl.glClearColor(*clear, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        window_scale, self.scale = self.scale, texture.width_px / area.width
        # A texture is painted only once, so none of its text can wait.
        budget_s, self._atlas.budget_s = self._atlas.budget_s, math.inf
        try:
            yield
        finally:
            self._flush()
            self.scale, self._atlas.budget_s = window_scale, budget_s
            self._copies, self._batch.on_draw = copies, None
            texture.framebuffer.unbind()
            self._target_window()

    @contextmanager
    def within(self, box: Box, width: float) -> Iterator[None]:
        """Paint on the window as if `box` were a picture that is `width` units wide."""
        self._flush()
        zoom, window_scale = box.width / width, self.scale
        to_units = np.array([[zoom, 0, box.x], [0, zoom, box.y], [0, 0, 1]])
        self._batch.set_projection(self._viewport.to_clip @ to_units)
        self.scale *= zoom
        try:
            yield
        finally:
            self._flush()
            self.scale = window_scale
            self._batch.set_projection(self._viewport.to_clip)

    def image(
        self,
        texture: Texture,
        box: Box,
        colour: Rgb = WHITE,
        alpha: float = 1.0,
        *,
        uv: tuple[float, float, float, float] = WHOLE_UV,
        angle: float = 0.0,
        opaque: bool = False,
    ) -> None:
        """Paint the part `uv` of a texture, tinted. `opaque` skips blending, which is quicker."""
        x, y, width, height = box
        place = (x + width / 2, y + height / 2, width / 2, height / 2, angle, 0, 0, 0)
        if texture.is_mask:
            kind = "mask"
        elif alpha < 1 or colour != WHITE:
            kind = "image"
        elif self._copies and not angle and self._copies.draw(texture, box, uv, opaque):
            return
        else:
            kind = "plain!" if opaque else "plain"
        self._batch.add(kind, texture, (*place, *colour, alpha, *uv))

    def cover(self, texture: Texture, box: Box) -> None:
        """Paint an opaque texture on the window. Pixel for pixel, software GL merely copies it."""
        place = self._copy_place_px(box)
        if place and place[2:] == (texture.width_px, texture.height_px):
            self._batch.draw()
            self._viewport.copy_to_window(texture, Box(0, 0, *place[2:]), *place[:2])
        else:
            self.image(texture, box, opaque=True)

    def fill_ground(self, box: Box, colour: Rgb) -> None:
        """Fill a large area of the window whose size and colour stay from frame to frame.

        Software GL copies five times as fast as it fills.
        """
        if self.is_software and (place := self._copy_place_px(box)):
            self.cover(_plain_texture(self, *place[2:], colour), box)
        else:
            self.fill(box, colour)

    def cover_parts(self, texture: Texture, box: Box, parts: NDArray[np.float64]) -> None:
        """Paint only some of an opaque texture: rows of left, top, right and bottom in `box`."""
        size = np.tile((box.width, box.height), 2)
        parts = np.minimum(np.round(parts * self.scale) / self.scale, size)
        quads = np.zeros((len(parts), FLOATS_PER_QUAD), np.float32)
        quads[:, :2] = (parts[:, :2] + parts[:, 2:]) / 2 + box[:2]
        quads[:, 2:4] = (parts[:, 2:] - parts[:, :2]) / 2
        quads[:, 8:12], quads[:, 12:] = 1, parts / size
        self._batch.add("plain!", texture, quads.tobytes())

    def pixels(self) -> bytes:
        """Return what was painted in the window since the last flip: RGBA, bottom row first."""
        size_px = self._viewport.size_px
        pixels = np.empty((size_px[1], size_px[0], 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
        gl.glReadPixels(0, 0, *size_px, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels.tobytes()

    def snapshot(self) -> Image.Image:
        """Return the same as an upright image."""
        image = Image.frombytes("RGB", self._viewport.size_px, self.pixels(), "raw", "RGBX", 0, -1)
        return image.rotate(self._viewport.rotate, expand=True)

    def _copy_place_px(self, box: Box) -> tuple[int, int, int, int] | None:
        """Return a box's left, top, width and height in the window, if it can take a copy."""
        left, top, width, height = (round(value * self.scale) for value in box)
        window_x, window_y = self._viewport.size_px
        # A copy that had to be clipped would compile a shader of its own in mid-visit.
        is_inside = 0 <= left <= window_x - width and 0 <= top <= window_y - height
        return (left, top, width, height) if self._viewport.is_straight and is_inside else None

    def _target_window(self) -> None:
        gl.glViewport(0, 0, *self._viewport.size_px)
        self._batch.set_projection(self._viewport.to_clip)


@lru_cache(maxsize=12)
def _plain_texture(painter: Painter, width_px: int, height_px: int, colour: Rgb) -> Texture:
    texture = Texture(width_px, height_px)
    with painter.onto(texture, Box(0, 0, width_px, height_px), clear=colour):
        return texture


def _mark_painted(texture: Texture, area: Box, quads: NDArray[np.float32]) -> None:
    px_per_unit = texture.width_px / area.width, texture.height_px / area.height
    texture.mark_changed((quad_bounds(quads) - np.tile(area[:2], 2)) * np.tile(px_per_unit, 2))
