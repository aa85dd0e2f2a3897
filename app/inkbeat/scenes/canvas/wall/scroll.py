"""The scroll: the wall's paintings on one endless sheet, which moves slowly across the picture.

Large items follow each other along it. Small paintings then fill the gaps between them.
"""

import math
import random
from collections import deque
from itertools import count, cycle

import numpy as np

from inkbeat.activities.painting.wall import NEWEST, Wall, WallPainting
from inkbeat.kiosk.store import Store
from inkbeat.scenes.canvas.wall.ghost_items import GhostItem, ghost_item
from inkbeat.scenes.canvas.wall.gold_leaf import GoldLeaf
from inkbeat.scenes.canvas.wall.items import PaintingItem, ScrollItem, TextItem
from inkbeat.scenes.canvas.wall.layout import SCALES, Places, ScrollWindow, ink_box, ink_places
from inkbeat.scenes.canvas.wall.packing import CELL, free_places
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, approach
from inkbeat.ui.widgets.wall_text import wall_text

SPEED = 60.0
"""Units a second: at 1080p, one pixel in each frame."""
GHOST_S = 33.0
"""About how long the ghost hand paints. The scroll slows down to keep it in view."""
GHOST_GAP, TEXT_GAP = 1.7, 1.5
"""From the end of one to the start of the next, in lengths of the picture."""
REFRESH_S = 5.0
EFFORT = 0.65
"""Shared by all the paintings that are drawing themselves."""
_LARGE = ((0.86, 0.5), (0.66, 0.0), (0.74, 1.0), (0.95, 0.2), (0.62, 1.0), (0.72, 0.0))
"""The large paintings' sizes and places across the scroll, in turn, as shares of its breadth."""
_SMALL_SIZES = (0.22, 0.62)
_TWINS_APART = 0.6
"""With few paintings, one may be in view twice, this much of the picture apart."""
_AT_ONCE = 2
_AHEAD = 500
_ADD_EVERY_S, _RETRY_S = 0.04, 0.5
_FRAME_S = 1 / 60


class WallScroll:
    """Chooses, places, moves and draws the items. It tries to add one in every few frames."""

    def __init__(self, context: SceneContext, store: Store) -> None:
        config, self._context, self._rng = context.config, context, random.Random()
        self.wall = Wall(store, config.works, config.canvas)
        self.items: list[ScrollItem] = []
        self.window = window = ScrollWindow(context.area)
        self._made_for = context.area, config.display, config.canvas
        self._gold = GoldLeaf(window, self._rng.getrandbits(32))
        self._text = wall_text(config.display, context.area.width - 200, window.box.height - 120)
        self._large, self._frames = cycle(_LARGE), count()
        self._waiting: WallPainting | None = None
        self._untried: list[float] = []
        """The scales at which the waiting painting has yet to be tried in the gaps."""
        self._speed, self._filled_to = 0.0, -math.inf
        self._text_due = -math.inf if self._text.lines else math.inf
        self._ghost_due = 0.9 * window.length
        self._refreshed_s = self._retry_s = context.now_s
        self._is_adding = False

    @property
    def is_outdated(self) -> bool:
        """Whether the picture's size or the settings have changed since it was laid out."""
        config = self._context.config
        return self._made_for != (self._context.area, config.display, config.canvas)

    def open_with(self, shown: WallPainting) -> PaintingItem:
        """Put a painting, whole, in the middle of the empty scroll."""
        self.wall.note_shown(shown.id)
        item = self._add_large_painting(shown)
        item.complete()
        return item

    def on_picture(self, item: ScrollItem) -> Box:
        x, y = self._origin
        return item.box._replace(x=item.box.x + x, y=item.box.y + y)

    def update(self, elapsed_s: float) -> None:
        window = self.window
        self._follow_wall()
        self._move(elapsed_s)
        self._is_adding = (now_s := self._context.now_s) >= self._retry_s
        if self._is_adding:
            self._retry_s = now_s + _ADD_EVERY_S
            if now_s - self._refreshed_s > REFRESH_S:
                self._refreshed_s = now_s
                self.wall.refresh(self._context.config.works)
            elif self._filled_to < window.end + _AHEAD:
                self._add_large()
            else:
                self._fill_gap()
        self._gold.update(self.items, now_s)
        for item in self.items:
            start, end = window.span(item.box)
            item.update((window.end - start) / (end - start), elapsed_s)

    def draw(self, painter: Painter, *, without: ScrollItem | None = None) -> None:
        context, window = self._context, self.window
        shown = [(item, self.on_picture(item)) for item in self.items if window.shows(item.box)]
        # Any work on ink has a least cost, so only a few paintings get some in each frame.
        busy = deque(item for item, _ in shown if item.is_busy and item is not without)
        busy.rotate(_AT_ONCE * next(self._frames))
        working = list(busy)[: 1 if self._is_adding else _AT_ONCE]
        effort = EFFORT / (4 if self._is_adding else max(len(working), 1))
        for item, box in shown:
            if item is not without:
                item.draw(painter, box, effort * (item in working))
        self._gold.draw(painter, context.theme, *self._origin, context.now_s)
        for item, box in sorted(shown, key=lambda pair: isinstance(pair[0], GhostItem)):
            item.draw_above(painter, box)
        if window.is_upright:
            self._fade_foot(painter)

    @property
    def _origin(self) -> tuple[float, float]:
        scale = self._context.scale
        return self.window.turned(-round(self.window.start * scale) / scale, 0)

    def _follow_wall(self) -> None:
        """Drop what has passed, what staff have hidden, and what has run out of unapproved time."""
        wall = self.wall
        wall.follow_staff(self._context.config.works)
        self.items = [
            item
            for item in self.items
            if self.window.span(item.box)[1] > self.window.start
            and (item.painting_id is None or wall.allows(item.painting_id))
        ]
        if self._waiting and not wall.allows(self._waiting.id):
            self._waiting = None

    def _move(self, elapsed_s: float) -> None:
        window, goal = self.window, SPEED
        for item in self.items:
            if isinstance(item, GhostItem) and item.is_painting:
                start, end = window.span(item.box)
                goal = min(goal, (window.length - 0.55 * (end - start)) / GHOST_S)
        self._speed = approach(self._speed, goal, elapsed_s, 1.5)
        # The clock's jitter would otherwise make steps of no pixel and of two.
        step_s = _FRAME_S if abs(elapsed_s / _FRAME_S - 1) < 0.25 else elapsed_s
        window.start += self._speed * step_s

    def _add_large(self) -> None:
        context, window = self._context, self.window
        if self._filled_to >= self._text_due:
            self._place_next(TextItem(context, self._text), 0.5)
            self._text_due = self._filled_to + TEXT_GAP * window.length
        elif self._filled_to >= self._ghost_due:
            scale = SCALES[1 if window.is_upright else 2 if window.length > 1600 else 3]
            self._place_next(ghost_item(context, self.wall.next_example(), scale), 0.0)
            self._ghost_due = self._filled_to + GHOST_GAP * window.length
        elif shown := self._waiting or self.wall.next_painting():
            self._waiting = None
            self._add_large_painting(shown)

    def _add_large_painting(self, shown: WallPainting) -> PaintingItem:
        size, across = next(self._large)
        sizes = self._sizes(shown)
        for scale in sorted(sizes, key=lambda scale: abs(math.log(sizes[scale] / size))):
            item = PaintingItem(self._context, shown, scale, self._rng.uniform(0.15, 0.5))
            along, breadth = self.window.turned(*item.box[2:])
            if breadth <= self.window.breadth and along < 0.7 * self.window.length:
                break
        self._place_next(item, across)
        return item

    def _sizes(self, shown: WallPainting) -> dict[float, float]:
        """Return, for each scale, the side of a square of the ink's area, in breadths."""
        part = ink_box(ink_places(shown.painting))
        side = math.sqrt(part.width * part.height) / self.window.breadth
        return {scale: scale * side for scale in SCALES}

    def _place_next(self, item: ScrollItem, across: float) -> None:
        """Put an item after the last large one. The very first goes in the middle."""
        window = self.window
        along, breadth = window.turned(*item.box[2:])
        side = across * max(window.breadth - breadth, 0)
        start = self._filled_to if self.items else window.start + (window.length - along) / 2
        region = window.region(start - 0.25 * along * bool(self.items), start + 2 * along)
        corners = self._free_corners(item, region)
        goal = np.array(window.turned(start - 0.25 * along, side))
        if len(corners):
            weights = window.turned(1, 2)
            goal = corners[(abs(corners - goal) @ weights).argmin()]
        else:
            goal = CELL * np.ceil(np.array(window.turned(start, 0)) / CELL)
        self._add(item, goal)
        self._filled_to = window.span(item.box)[1]

    def _fill_gap(self) -> None:
        """Try the waiting painting at one size, in any gap that will be in view for a while."""
        window, now_s = self.window, self._context.now_s
        if self._waiting is None:
            self._waiting, self._untried = self.wall.next_painting(), []
            return
        shown, (least, most) = self._waiting, _SMALL_SIZES
        if not self._untried:
            sizes = self._sizes(shown)
            self._untried = [s for s in SCALES if least < sizes[s] < most] or [SCALES[-1]]
        item = PaintingItem(self._context, shown, self._untried.pop(0), self._rng.uniform(0.3, 1))
        # When the scroll opens, the whole picture is a gap.
        start = min(3 * window.start - 50, window.start + 0.3 * window.length)
        corners = self._free_corners(item, window.region(start, self._filled_to))
        for twin in (each for each in self.items if each.painting_id == shown.id):
            apart = (corners + item.box.centre - twin.box.centre) @ window.turned(1, 0)
            corners = corners[abs(apart) > _TWINS_APART * window.length]
        if len(corners):
            # The first place along the scroll is tight against others, and so wastes least.
            self._add(item, corners[(corners @ window.turned(1, 0)).argmin()])
            self._waiting = None
        elif not self._untried:
            self._retry_s = now_s + _RETRY_S
            if len(self.wall.painting_ids) <= NEWEST:
                self._waiting = None  # Its turn soon comes again, and another may fit now.

    def _free_corners(self, item: ScrollItem, region: Box) -> Places:
        return free_places(item.footprint.cells, region, (each.footprint for each in self.items))

    def _add(self, item: ScrollItem, corner: Places) -> None:
        item.footprint = item.footprint._replace(x=float(corner[0]), y=float(corner[1]))
        self.items.append(item)
        is_in_opening = self.window.start < SPEED and self.window.shows(item.box.grown(-120))
        if is_in_opening and isinstance(item, PaintingItem):
            item.hurry()
        self._gold.make_way(item, self._context.now_s)

    def _fade_foot(self, painter: Painter) -> None:
        """A hanging scroll rises from behind the invitation."""
        area, paper, top = self._context.area, self._context.theme.background, self.window.length
        painter.layer()
        painter.fill(area._replace(y=top), paper)
        for step in range(16):
            painter.fill(Box(0, top - 4 * (step + 1), area.width, 4), paper, 1 - (step + 1) / 17)
