"""A part of the picture that is painted once and then only mended, as software GL is slow."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from inkbeat.ink import Rgb
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box


class Patch(NamedTuple):
    box: Box
    """It paints only in here, and no other patch does."""
    look: Hashable
    """Differs whenever it would paint something else."""
    paint: Callable[[Painter], None]


class PatchedPicture:
    def __init__(self) -> None:
        self._picture: Texture | None = None
        self._box = Box(0, 0, 0, 0)
        self._made_for: object = None
        self._patches: Sequence[Patch] = ()
        self._painted: set[tuple[Box, Hashable]] = set()

    def draw(self, painter: Painter, box: Box, ground: Rgb, patches: Sequence[Patch]) -> None:
        """Paint those patches that begin in `box`. It is quickest to give the same list again."""
        if not self._picture or self._made_for != (box, painter.scale, ground):
            self._made_for, self._box = (box, painter.scale, ground), on_pixels(box, painter.scale)
            self._picture = Texture.for_box(self._box, painter.scale)
            self._patches, self._painted = (), {(self._box, None)}
        if patches is not self._patches:
            wanted = {
                patch[:2]: patch for patch in patches if box.contains(patch.box.x, patch.box.y)
            }
            if wanted.keys() != self._painted:
                with painter.onto(self._picture, self._box):
                    for stale, _ in self._painted - wanted.keys():
                        painter.fill(stale, ground)
                    for key in wanted.keys() - self._painted:
                        wanted[key].paint(painter)
            self._patches, self._painted = patches, set(wanted)
        painter.cover(self._picture, self._box)


def on_pixels(box: Box, scale: float) -> Box:
    """Return the box grown to whole pixels."""
    left, top = math.floor(box.x * scale), math.floor(box.y * scale)
    right, bottom = math.ceil(box.right * scale), math.ceil(box.bottom * scale)
    return Box(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)
