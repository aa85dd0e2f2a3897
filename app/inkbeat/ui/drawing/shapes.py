"""The painter's shapes: boxes, circles, lines, arcs, and arrays of boxes or sprites."""

import math

import numpy as np
from numpy.typing import ArrayLike

from inkbeat.ink import Rgb
from inkbeat.ui.drawing.batch import QuadBatch
from inkbeat.ui.drawing.shaders import FLOATS_PER_QUAD, RIM_DEPTH, SIDE, WHOLE_UV
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.drawing.viewport import Viewport
from inkbeat.ui.geometry import Box

_FILLED = 1e6
_LARGE_PX = 30_000
_RULE_UNITS = 3
_CORNER_BULGE = 1 - 0.5**0.5


class ShapeMixin:
    """The methods of `Painter` that turn shapes into quads."""

    scale: float
    _batch: QuadBatch
    _viewport: Viewport

    def fill(self, box: Box, colour: Rgb, alpha: float = 1.0) -> None:
        """Paint a rectangle with hard edges: the cheapest way to cover a large area."""
        x, y, width, height = box
        if 0 < min(width, height) <= _RULE_UNITS and not self._viewport.is_straight:
            self.box(box, colour, alpha)  # With hard edges, a slanted rule looks dashed.
            return
        quad = (x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 0, 0, *colour, alpha)
        self._batch.add("flat!" if alpha >= 1 else "flat", None, quad + WHOLE_UV)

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
    ) -> None:
        self._shape(x, y, radius, radius, colour, alpha, radius, stroke, 0.0, 0.0)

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
        texture: Texture | None = None,
        uv: ArrayLike = WHOLE_UV,
    ) -> None:
        """Paint n boxes, or n sprites of `texture`, centred on the n values of `x`.

        Other arguments are one value for all, or one each: (n, 3) for `colour`, (n, 4) for `uv`.
        """
        if not (count := np.size(x)):
            return
        quads = np.zeros((count, FLOATS_PER_QUAD), np.float32)
        quads[:, 0], quads[:, 1], quads[:, 2], quads[:, 3] = x, y, width, height
        quads[:, 2:4] /= 2
        quads[:, 4], quads[:, 8:11], quads[:, 11] = angle, colour, alpha
        if texture:
            quads[:, 12:] = uv
            self._batch.add("mask" if texture.is_mask else "image", texture, quads.tobytes())
        else:
            edge = 1.5 / self.scale
            quads[:, 12] = np.minimum(radius, np.minimum(quads[:, 2], quads[:, 3]))
            quads[:, 5], quads[:, 13], quads[:, 14] = edge / 2, _FILLED, 1 / edge
            self._batch.add("shape", None, quads.tobytes())

    def bars(
        self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, colour: ArrayLike
    ) -> None:
        """Paint upright lines as `many` would, but opaque, on whole pixels and much quicker."""
        quads = np.zeros((np.size(x), FLOATS_PER_QUAD), np.float32)
        quads[:, 2], quads[:, 3] = width, height
        size_px = np.maximum(np.rint(quads[:, 2:4] * self.scale), 1)
        centre_px = np.column_stack(np.broadcast_arrays(x, y)) * self.scale
        # Round numbers would fall on a half, where float errors tip them either way.
        corner_px = np.floor(centre_px - size_px / 2 + 0.51)
        quads[:, :2], quads[:, 2:4] = (
            (corner_px + size_px / 2) / self.scale,
            size_px / 2 / self.scale,
        )
        quads[:, 8:11], quads[:, 11] = colour, 1
        if len(quads):
            self._batch.add("flat!", None, quads.tobytes())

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
