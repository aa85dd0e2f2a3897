"""The ghost hand that shows a passer-by what to do."""

from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops

from inkbeat.ink import to_bytes
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme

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
_OTHER_PARTS = (
    (0.034j, 0.005 + 0.44j, 0.034, 0.048),
    (-0.15 + 0.385j, -0.085 + 0.49j, 0.035, 0.046),
    (-0.085 + 0.49j, 0.03 + 0.61j, 0.046, 0.075),
    (0.06 + 0.5j, 0.16 + 0.52j, 0.1, 0.1),
    (0.1 + 0.58j, 0.11 + 1.2j, 0.112, 0.105),
)
_STRIPS = 8
"""The hand is painted in strips cut to its width, which spares software GL half the pixels."""


class GhostHand:
    """A translucent drawing of a pointing hand, with one texture for each theme."""

    def __init__(self) -> None:
        self._textures: dict[str, Texture] = {}

    def draw(
        self, painter: Painter, theme: Theme, x: float, y: float, size: float, alpha: float
    ) -> None:
        """Paint the hand with its fingertip at (x, y)."""
        if theme.name not in self._textures:
            self._textures[theme.name] = Texture.from_image(_coloured(theme))
        x, y = x - _TIP.real * size, y - _TIP.imag * size
        for uv in _strips():
            left, top, right, bottom = uv
            box = Box(x + left * size, y + top * size, (right - left) * size, (bottom - top) * size)
            painter.image(self._textures[theme.name], box, alpha=alpha, uv=uv)


@cache
def _coloured(theme: Theme) -> Image.Image:
    layers = []
    for mask, colour in zip(_masks(), (theme.surface, theme.text), strict=True):
        layers.append(Image.new("RGBA", mask.size, to_bytes(colour)))
        layers[-1].putalpha(mask)
    return Image.alpha_composite(*layers)


@cache
def _strips() -> list[tuple[float, float, float, float]]:
    whole, height_px = ImageChops.lighter(*_masks()), _SIDE_PX // _STRIPS
    strips = []
    for top in range(0, _SIDE_PX, height_px):
        if used := whole.crop((0, top, _SIDE_PX, top + height_px)).getbbox():
            left, right, bottom = used[0] - 1, used[2] + 1, top + height_px
            strips.append((left / _SIDE_PX, top / _SIDE_PX, right / _SIDE_PX, bottom / _SIDE_PX))
    return strips


@cache
def _masks() -> tuple[Image.Image, Image.Image]:
    """Return the opacity of the hand's body and of its outline."""
    axis = (np.arange(_SIDE_PX, dtype=np.float32) + 0.5) / _SIDE_PX
    place = ((axis[None, :] + 1j * axis[:, None] - _TIP) / _LEAN).astype(np.complex64)

    def signed_distance(start: complex, end: complex, first: float, last: float) -> np.ndarray:
        along = np.clip(((place - start) / (end - start)).real, 0, 1)
        return np.abs(place - start - along * (end - start)) - first - along * (last - first)

    def outline(distance: np.ndarray, width_px: float) -> np.ndarray:
        return np.clip(width_px / 2 + 0.5 - np.abs(distance) * _SIDE_PX, 0, 1)

    fingers = [signed_distance(*finger) for finger in (*_FOLDED_FINGERS, _OTHER_PARTS[0])]
    # A soft minimum webs the parts together, as skin does.
    palm = -np.log(sum(np.exp(-70 * signed_distance(*part)) for part in _OTHER_PARTS) + 1e-30) / 70
    whole = np.minimum(palm, np.min(fingers, axis=0))
    line = outline(whole, 3)
    for finger, above in pairwise(fingers):
        crease = outline(above, 2.4) * (finger < 0.004) * np.clip((0.43 - place.imag) / 0.06, 0, 1)
        line = np.maximum(line, crease)
    wrist = 0.77 * np.clip((0.86 - place.imag) / 0.2, 0, 1)
    body = np.clip(0.5 - whole * _SIDE_PX, 0, 1)
    fill, edge = (Image.fromarray((255 * wrist * mask).astype(np.uint8)) for mask in (body, line))
    return fill, edge
