"""The paintings on show: visitors' that staff allow, made up to a wall's worth with our own."""

from collections.abc import Sequence
from typing import NamedTuple

from inkbeat.activities.painting.saving import load_painting
from inkbeat.canvas.generated import MOTIFS, generated_painting
from inkbeat.canvas.painting import Painting
from inkbeat.scenes.canvas.ink_textures import ink_textures_for
from inkbeat.scenes.canvas.layout import fit_sheet
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out

Exhibit = str | int
"""The id of a visitor's work, or the seed of one of our own."""

LEAST_PANELS = 12
"""A hand that only passed through leaves fewer, and that is not worth a place on the wall."""
SMALL_PANEL = 15
_HANG_EVERY_S = 0.12
_FADE_S = 0.6


class WallThumbnail(NamedTuple):
    exhibit: Exhibit
    sheet: SheetView
    since_s: float


class WallView:
    def __init__(self, context: SceneContext) -> None:
        self._context = context
        self._unfit: set[Exhibit] = set()
        self.exhibits: list[Exhibit] = []
        """What is on show, the newest first."""
        self.hung: dict[int, WallThumbnail] = {}
        self._hung_s = context.now_s
        self.refresh()

    def refresh(self) -> None:
        self._serial = self._context.store.works.staff_changes
        work_ids = [
            work.id for work in self._context.store.works.wall(self._context.config.works, limit=24)
        ]
        self._unfit &= {*work_ids}
        self._put_on_show(work_ids)

    def follow_staff(self) -> None:
        if self._serial != self._context.store.works.staff_changes:
            self.refresh()

    def painting(self, exhibit: Exhibit) -> Painting | None:
        """Return an exhibit's painting. One that is not fit to show leaves `exhibits`."""
        if isinstance(exhibit, int):
            return generated_painting(exhibit)
        painting = load_painting(self._context.store, exhibit)
        if painting and len(painting.visible()) >= LEAST_PANELS:
            return painting
        self._unfit.add(exhibit)
        self._put_on_show([work for work in self.exhibits if isinstance(work, str)])
        return None

    def hang(self, count: int, but: Exhibit | None) -> None:
        """Keep `count` small pictures up. One goes up at a time, to spare the frame."""
        now_s = self._context.now_s
        wanted = [exhibit for exhibit in self.exhibits if exhibit != but][:count]
        self.hung = {place: hung for place, hung in self.hung.items() if hung.exhibit in wanted}
        up = {hung.exhibit for hung in self.hung.values()}
        waiting = [exhibit for exhibit in wanted if exhibit not in up]
        if waiting and now_s - self._hung_s >= _HANG_EVERY_S:
            self._hung_s = now_s
            if painting := self.painting(waiting[0]):
                sheet = SheetView(painting.columns, painting.rows)
                sheet.show_dry(painting.visible())
                self.hung[min({*range(count)} - {*self.hung})] = WallThumbnail(
                    waiting[0], sheet, now_s
                )

    def draw(self, painter: Painter, boxes: Sequence[Box], alpha: float = 1.0) -> None:
        now_s = self._context.now_s
        inkwell = ink_textures_for(painter, SMALL_PANEL, self._context.theme.name)
        for place, (_, sheet, since_s) in self.hung.items():
            shown = alpha * ease_in_out((now_s - since_s) / _FADE_S)
            box = fit_sheet(boxes[place], painter.scale, *sheet.grid)
            sheet.draw(painter, inkwell, box, now_s, shown)

    def _put_on_show(self, work_ids: Sequence[str]) -> None:
        works = [work for work in work_ids if work not in self._unfit]
        self.exhibits = [*works, *range(len(MOTIFS) - len(works))]
