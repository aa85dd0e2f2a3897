"""Thumbnails of the wall's paintings, beside the large one."""

from collections.abc import Sequence
from typing import NamedTuple

from inkbeat.activities.painting.wall import PaintingId, Wall
from inkbeat.scenes.canvas.ink_textures import ink_textures_for
from inkbeat.scenes.canvas.layout import fit_sheet
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out

_PANEL_SIZE = 15
_ADD_EVERY_S = 0.12
_FADE_S = 0.6


class WallThumbnail(NamedTuple):
    """One small painting, and when it began to fade in."""

    painting_id: PaintingId
    view: SheetView
    since_s: float


class WallView:
    """Draws the first few paintings of a `Wall` small. Each keeps its place while it is shown."""

    def __init__(self, wall: Wall, count: int, now_s: float) -> None:
        self._wall, self._count, self._added_s = wall, count, now_s
        self.thumbnails: dict[int, WallThumbnail] = {}
        """By their place."""

    def update(self, now_s: float, *, without: PaintingId | None) -> None:
        """Follow the wall. Thumbnails are added one at a time, to keep each frame short."""
        wanted = [each for each in self._wall.painting_ids if each != without][: self._count]
        self.thumbnails = {
            place: each for place, each in self.thumbnails.items() if each.painting_id in wanted
        }
        shown = {each.painting_id for each in self.thumbnails.values()}
        waiting = [each for each in wanted if each not in shown]
        if waiting and now_s - self._added_s >= _ADD_EVERY_S:
            self._added_s = now_s
            if painting := self._wall.load(waiting[0]):
                view = SheetView(painting.columns, painting.rows)
                view.show_dry(painting.visible())
                place = min({*range(self._count)} - {*self.thumbnails})
                self.thumbnails[place] = WallThumbnail(waiting[0], view, now_s)

    def draw(
        self, painter: Painter, theme: str, boxes: Sequence[Box], now_s: float, alpha: float = 1.0
    ) -> None:
        textures = ink_textures_for(painter, _PANEL_SIZE, theme)
        for place, (_, view, since_s) in self.thumbnails.items():
            faded = alpha * ease_in_out((now_s - since_s) / _FADE_S)
            box = fit_sheet(boxes[place], painter.scale, *view.grid)
            view.draw(painter, textures, box, now_s, faded)
