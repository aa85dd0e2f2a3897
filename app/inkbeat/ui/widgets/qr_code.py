"""A QR code for a link, as a texture to draw."""

import segno
from PIL import Image

from inkbeat.ui.drawing.painter import WHITE, Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_QUIET_MODULES = 4


class QrCode:
    def __init__(self, url: str) -> None:
        # A fixed mask spares trying all eight, which would take longer than a frame.
        code = segno.make_qr(url, mask=2)
        modules = bytes(255 * dark for row in code.matrix for dark in row)
        self._texture = Texture.from_image(
            Image.frombytes("L", (len(code.matrix),) * 2, modules), smooth=False
        )

    def draw(self, painter: Painter, box: Box, alpha: float = 1.0) -> None:
        """Paint it dark on white in both themes, which is what cameras expect."""
        painter.box(box, WHITE, alpha, radius=16)
        border = box.width * _QUIET_MODULES / (self._texture.width_px + 2 * _QUIET_MODULES)
        painter.image(self._texture, box.grown(-border), (0.08, 0.08, 0.1), alpha)
