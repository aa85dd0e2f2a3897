"""The lane cached as a row of textures, so that scrolling only copies and an edit repaints few."""

import math
from collections.abc import Callable

from inkbeat.chart.notes import Span
from inkbeat.scenes.editor.lane.viewport import LaneViewport
from inkbeat.scenes.editor.layout import EDGE
from inkbeat.scenes.editor.patched_texture import on_pixels
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_MAX_PAINTED_PER_FRAME = 2


class LaneTiles:
    """The tiles in view, numbered from the start of the song. The outer two overhang the lane."""

    def __init__(self) -> None:
        self._tiles: dict[int, Texture] = {}
        self._spare: list[Texture] = []
        self._shape = Box(0, 0, 1, 1)
        self._scale = self._units_per_ms = 0.0
        self._appearance: object = None

    def invalidate(self, span: Span, margin: float) -> None:
        """Forget the tiles that lie within `margin` units of a span of the song."""
        left, right = (time_ms * self._units_per_ms for time_ms in span)
        width = self._shape.width
        self._keep(lambda tile: not left - margin - width < tile * width < right + margin)

    def draw(
        self,
        painter: Painter,
        viewport: LaneViewport,
        appearance: object,
        paint: Callable[[Box], None],
    ) -> None:
        """Draw the lane, of which `paint` paints a part. A new `appearance` repaints it all."""
        lane, origin = viewport.lane, viewport.x(0.0)
        shape = on_pixels(lane._replace(x=0, width=lane.x - EDGE), painter.scale)
        if (shape, painter.scale) != (self._shape, self._scale):
            self._tiles, self._spare, self._shape, self._scale = {}, [], shape, painter.scale
        is_steady = (appearance, viewport.units_per_ms) == (self._appearance, self._units_per_ms)
        self._appearance, self._units_per_ms = appearance, viewport.units_per_ms
        first, last = (math.floor((x - origin) / shape.width) for x in (lane.x, lane.right))
        boxes = {
            tile: Box(origin + tile * shape.width, *shape[1:]) for tile in range(first, last + 1)
        }
        self._keep(lambda tile: is_steady and tile in boxes)
        missing = [tile for tile in boxes if tile not in self._tiles]
        if len(missing) <= _MAX_PAINTED_PER_FRAME:
            for tile in missing:
                self._paint(painter, tile, boxes[tile], paint)
            for tile, box in boxes.items():
                painter.cover(self._tiles[tile], box)
            return
        if is_steady and not viewport.is_far_behind:
            tile = missing[len(missing) // 2]
            self._paint(painter, tile, boxes[tile], paint)
        paint(lane)

    def _keep(self, is_kept: Callable[[int], bool]) -> None:
        self._spare += [self._tiles.pop(tile) for tile in list(self._tiles) if not is_kept(tile)]

    def _paint(self, painter: Painter, tile: int, box: Box, paint: Callable[[Box], None]) -> None:
        self._tiles[tile] = (
            self._spare.pop() if self._spare else Texture.for_box(box, painter.scale)
        )
        with painter.onto(self._tiles[tile], box):
            paint(box)
