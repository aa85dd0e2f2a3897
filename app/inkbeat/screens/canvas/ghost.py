"""The ghost hand that shows a passer-by what to do."""

from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image

from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.drawing.picture import Picture
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import Theme

_SIDE_PX = 320
_TIP = 0.2 + 0.06j
_LEAN = np.exp(-0.42j)
# A right hand seen from behind, as capsules: start, end, and the radius at each, with the
# fingertip at 0 and the wrist below it. Later ones lie on top.
_FOLDED_FINGERS = (
    (0.238 + 0.365j, 0.215 + 0.47j, 0.036, 0.042),
    (0.166 + 0.318j, 0.155 + 0.45j, 0.041, 0.046),
    (0.086 + 0.285j, 0.085 + 0.45j, 0.043, 0.047),
)
_REST = (
    (0.034j, 0.005 + 0.44j, 0.034, 0.048),
    (-0.15 + 0.385j, -0.085 + 0.49j, 0.035, 0.046),
    (-0.085 + 0.49j, 0.03 + 0.61j, 0.046, 0.075),
    (0.06 + 0.5j, 0.16 + 0.52j, 0.1, 0.1),
    (0.1 + 0.58j, 0.11 + 1.2j, 0.112, 0.105),
)


class GhostHand:
    def __init__(self) -> None:
        self._body, self._line = map(Picture.of, _masks())

    def draw(
        self, painter: Painter, theme: Theme, x: float, y: float, size: float, alpha: float
    ) -> None:
        """Paint the hand with its fingertip at (x, y)."""
        box = Box(x - _TIP.real * size, y - _TIP.imag * size, size, size)
        painter.image(self._body, box, theme.wash, 0.78 * alpha)
        painter.image(self._line, box, theme.text, 0.75 * alpha)


@cache
def _masks() -> tuple[Image.Image, Image.Image]:
    axis = (np.arange(_SIDE_PX, dtype=np.float32) + 0.5) / _SIDE_PX
    place = ((axis[None, :] + 1j * axis[:, None] - _TIP) / _LEAN).astype(np.complex64)

    def away(start: complex, end: complex, first: float, last: float) -> np.ndarray:
        along = np.clip(((place - start) / (end - start)).real, 0, 1)
        return np.abs(place - start - along * (end - start)) - first - along * (last - first)

    def stroke(distance: np.ndarray, width_px: float) -> np.ndarray:
        return np.clip(width_px / 2 + 0.5 - np.abs(distance) * _SIDE_PX, 0, 1)

    fingers = [away(*finger) for finger in (*_FOLDED_FINGERS, _REST[0])]
    # A soft minimum webs the parts together, as skin does.
    palm = -np.log(sum(np.exp(-70 * away(*part)) for part in _REST) + 1e-30) / 70
    whole = np.minimum(palm, np.min(fingers, axis=0))
    line = stroke(whole, 3)
    for finger, above in pairwise(fingers):
        crease = stroke(above, 2.4) * (finger < 0.004) * np.clip((0.43 - place.imag) / 0.06, 0, 1)
        line = np.maximum(line, crease)
    wrist = np.clip((0.86 - place.imag) / 0.2, 0, 1)
    body = np.clip(0.5 - whole * _SIDE_PX, 0, 1)
    fill, edge = (Image.fromarray((255 * wrist * mask).astype(np.uint8)) for mask in (body, line))
    return fill, edge
