"""The lane as a row of painted tiles, so that scrolling copies pixels and an edit repaints few."""

import math
from collections.abc import Callable

from inkbeat.chart.notes import Span
from inkbeat.scenes.editor.layout import EDGE, LaneViewport
from inkbeat.scenes.editor.patched_picture import on_pixels
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_PAINTED_A_FRAME = 2


class LaneTiles:
    """Tiles are numbered from the start of the song. The outer two overhang the lane."""

    def __init__(self) -> None:
        self._tiles: dict[int, Texture] = {}
        self._spare: list[Texture] = []
        self._shape = Box(0, 0, 1, 1)
        self._scale = self._units_per_ms = 0.0
        self._look: object = None

    def spoil(self, span: Span, margin: float) -> None:
        """Forget the tiles that lie within `margin` units of a stretch of the song."""
        left, right = (time_ms * self._units_per_ms for time_ms in span)
        width = self._shape.width
        self._keep(lambda tile: not left - margin - width < tile * width < right + margin)

    def draw(
        self, painter: Painter, view: LaneViewport, look: object, paint: Callable[[Box], None]
    ) -> None:
        """Show what `paint` puts in a part of the lane. When `look` changes, all of it has."""
        lane, origin = view.lane, view.x(0.0)
        shape = on_pixels(lane._replace(x=0, width=lane.x - EDGE), painter.scale)
        if (shape, painter.scale) != (self._shape, self._scale):
            self._tiles, self._spare, self._shape, self._scale = {}, [], shape, painter.scale
        is_steady = (look, view.units_per_ms) == (self._look, self._units_per_ms)
        self._look, self._units_per_ms = look, view.units_per_ms
        first, last = (math.floor((x - origin) / shape.width) for x in (lane.x, lane.right))
        boxes = {
            tile: Box(origin + tile * shape.width, *shape[1:]) for tile in range(first, last + 1)
        }
        self._keep(lambda tile: is_steady and tile in boxes)
        missing = [tile for tile in boxes if tile not in self._tiles]
        if len(missing) <= _PAINTED_A_FRAME:
            for tile in missing:
                self._paint(painter, tile, boxes[tile], paint)
            for tile, box in boxes.items():
                painter.cover(self._tiles[tile], box)
            return
        if is_steady and not view.is_rushing:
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
