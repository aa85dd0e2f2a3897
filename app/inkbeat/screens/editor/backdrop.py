"""A band of the picture that is painted once and then only mended, as software GL is slow."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from inkbeat.ink import Rgb
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.drawing.picture import Picture
from inkbeat.screens.geometry import Box


class Patch(NamedTuple):
    box: Box
    """It paints only in here, and no other patch does."""
    look: Hashable
    """Differs whenever it would paint something else."""
    paint: Callable[[Painter], None]


class Backdrop:
    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._made_for: object = None
        self._painted: set[tuple[Box, Hashable]] = set()

    def draw(
        self, painter: Painter, top: float, bottom: float, ground: Rgb, patches: Iterable[Patch]
    ) -> None:
        """Paint the patches that lie between two heights. Call it before anything else is drawn."""
        scale = painter.scale
        top_px, bottom_px = math.floor(top * scale), math.ceil(bottom * scale)
        box = painter.area._replace(y=top_px / scale, height=(bottom_px - top_px) / scale)
        if not self._picture or self._made_for != (box, scale, ground):
            self._picture = Picture(round(box.width * scale), bottom_px - top_px)
            self._made_for, self._painted = (box, scale, ground), {(box, None)}
        wanted = {patch[:2]: patch for patch in patches if top <= patch.box.y < bottom}
        if wanted.keys() != self._painted:
            with painter.onto(self._picture, box):
                for stale, _ in self._painted - wanted.keys():
                    painter.fill(stale, ground)
                for key in wanted.keys() - self._painted:
                    wanted[key].paint(painter)
            self._painted = set(wanted)
        painter.cover(self._picture, box)
