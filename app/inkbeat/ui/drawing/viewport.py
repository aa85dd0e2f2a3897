"""The projection from the picture's units to the window, through the keystone and the mirror."""

import cmath

import numpy as np
from numpy.typing import NDArray

from inkbeat.ui.geometry import MIN_HEIGHT, MIN_WIDTH, Box
from inkbeat.ui.keystone import SQUARE, project

_WINDOW_TO_CLIP = np.array([[2.0, 0, -1], [0, -2, 1], [0, 0, 1]])


class Viewport:
    """The window's size, its scale, and the matrices from units to clip space."""

    def __init__(self, width_px: int, height_px: int, warp: NDArray[np.float64]) -> None:
        self.size_px = (width_px, height_px)
        self.scale = min(width_px / MIN_WIDTH, height_px / MIN_HEIGHT)
        self.area = Box(0, 0, width_px / self.scale, height_px / self.scale)
        to_share = np.diag([1 / self.area.width, 1 / self.area.height, 1])
        self.to_clip = _WINDOW_TO_CLIP @ warp @ to_share
        self.unwarped_to_clip = _WINDOW_TO_CLIP @ to_share
        self.is_straight = np.allclose(warp / warp[2, 2], np.eye(3))
        corners = [project(warp, *corner) for corner in SQUARE]
        fills_window = {(round(x, 6), round(y, 6)) for x, y in corners} == set(SQUARE)
        self.surround = [] if fills_window else _beyond_edges(corners, self.area)
        """Unwarped squares, with their angles, that cover what is outside the picture."""


def _beyond_edges(corners: list[tuple[float, float]], area: Box) -> list[tuple[Box, float]]:
    points = [complex(x * area.width, y * area.height) for x, y in corners]
    far, squares = 4 * area.width, []
    for start, end in zip(points, points[1:] + points[:1], strict=True):
        outward = 1j * (end - start) / abs(end - start)
        if ((start - sum(points) / 4) / outward).real < 0:
            outward = -outward
        centre = start + outward * far / 2
        squares.append((Box.around(centre.real, centre.imag, far), cmath.phase(outward)))
    return squares
