"""The loop that plays while nobody is there: a ghost hand draws the wall's paintings again."""

import math
import random
from functools import lru_cache

from inkbeat.canvas.grid import COLOURS, STEPS
from inkbeat.canvas.painting import Dab, topmost
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.ink_textures import InkTextures, ink_textures_for
from inkbeat.scenes.canvas.layout import fit_sheet
from inkbeat.scenes.canvas.proposals import ProposalLook, draw_proposals
from inkbeat.scenes.canvas.sheet_view import WIPE_S, SheetView
from inkbeat.scenes.canvas.time_lapse import TimeLapse
from inkbeat.scenes.canvas.wall_view import Exhibit, WallView
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, approach
from inkbeat.ui.theme import BODY, LARGE, TITLE
from inkbeat.ui.widgets.ghost_hand import GhostHand

PACE = 7.0
REPLAY_S = (12.0, 28.0)
REST_S = 3.5
_HEAD_START = 0.6
"""The first painting is this far along when the scene opens, so the wall is never bare."""
_WIDE = 1700
_SMALL = 375
_LEAST_GAP = 24


class AttractScene(Scene):
    shows_cursor = False

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.wall = WallView(context)
        self.exhibit: Exhibit | None = None
        self.sheet = SheetView(0, 0)
        self._ghost = GhostHand()
        self._finger, self._presence = complex(12, 7), 0.0
        self._begin_next(0.0)
        replay = self.replay
        replay.skip(_HEAD_START)
        self.sheet.show_dry(topmost(replay.dabs[: replay.played]))

    def update(self, elapsed_s: float) -> None:
        now_s = self.context.now_s
        self.wall.follow_staff()
        if self.exhibit not in self.wall.exhibits:
            self.sheet = SheetView(0, 0)
            self._begin_next(0.0)
        elif now_s > self.replay.end_s + REST_S:
            self.wall.refresh()
            self._begin_next(WIPE_S + 0.3)
        self.replay.advance(self.sheet, now_s)
        if self.context.area.width >= _WIDE:
            self.wall.hang(3, but=self.exhibit)
        if coming := self.replay.coming:
            goal = complex(coming.column + 0.5, coming.row + 0.5)
            self._finger += (goal - self._finger) * approach(
                0, 1, elapsed_s, 0.8 / self.replay.pace
            )
        self._presence = approach(self._presence, coming is not None, elapsed_s, 0.3)

    def draw(self, painter: Painter) -> None:
        context, theme, area = self.context, self.context.theme, self.context.area
        wide = area.width >= _WIDE
        rail = 440 if wide else 0
        # The words are on top, where neither the ghost's arm nor a visitor's head hides them.
        room = Box(72, 226, area.width - 144 - rail, area.height - 290)
        box = fit_sheet(room, painter.scale, *self.sheet.grid)
        right = area.width - box.x
        if wide:
            slot = Box(0, 0, _SMALL, (box.height - 2 * _LEAST_GAP) / 3)
            small = fit_sheet(slot, painter.scale, *self.sheet.grid)
            column = Box(right - small.width, box.y, small.width, box.height)
            self.wall.draw(painter, column.rows(3, (box.height - 3 * small.height) / 2))
        inkwell = ink_textures_for(painter, self.sheet.panel_size(box), theme.name)
        self.sheet.draw(painter, inkwell, box, context.now_s)
        y = box.y - 92
        words = context.words
        painter.text("Inkbeat", box.x, y, TITLE, theme.text, weight="Light", align="left")
        invitation = words("attract.invite" if context.input.has_sensor else "attract.invite_mouse")
        about = words(f"attract.about_{context.config.visit.mode}")
        most = right - box.x - 440
        painter.text(invitation, right, y - 24, LARGE, theme.text, align="right", max_width=most)
        painter.text(about, right, y + 32, BODY, theme.muted, align="right", max_width=most)
        if self._presence > 0.01:
            self._draw_ghost(painter, inkwell, box)

    def _begin_next(self, after_s: float) -> None:
        painting = None
        while painting is None:
            exhibits = self.wall.exhibits
            place = exhibits.index(self.exhibit) + 1 if self.exhibit in exhibits else 0
            exhibit = exhibits[place % len(exhibits)]
            painting = self.wall.painting(exhibit)
        self.exhibit, now_s = exhibit, self.context.now_s
        if (painting.columns, painting.rows) != self.sheet.grid:
            self.sheet = SheetView(painting.columns, painting.rows)
        self.sheet.show({}, now_s)
        self.replay = TimeLapse(painting, now_s + after_s, pace=PACE, within_s=REPLAY_S)

    def _draw_ghost(self, painter: Painter, inkwell: InkTextures, box: Box) -> None:
        latest, coming = self.replay.latest, self.replay.coming
        if latest and coming and self.replay.pace < 2 * PACE:
            offer = _offer_between(latest, coming)
            draw_proposals(
                painter, inkwell, self.sheet, box, latest.panel, offer, ProposalLook(latest.level)
            )
        away = 1 - self._presence
        sway = 0.06 * math.sin(1.7 * self.context.now_s)
        x, y = self.sheet.to_units(
            box, self._finger.real + away, self._finger.imag + 2 * away + sway
        )
        self._ghost.draw(painter, self.context.theme, x, y, 400, self._presence)


@lru_cache(maxsize=1)
def _offer_between(latest: Dab, coming: Dab) -> list[int]:
    """Make up proposals near the painting's own colours; the real ones are not stored."""
    chance = random.Random(latest.time_ms)
    step = coming.column - latest.column, coming.row - latest.row
    return [
        coming.ink
        if step == other
        else round(clamp(coming.ink + chance.randint(-3, 3), 0, COLOURS - 1))
        for other in STEPS
    ]
