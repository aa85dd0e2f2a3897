"""The scenes after a painting is finished: its replay, its seal, and its place on the scroll."""

import math
from collections.abc import Callable
from functools import partial

from inkbeat.activities.painting.activity import FRESH_OFFER_S, GONE_S, PaintingActivity
from inkbeat.activities.painting.saving import is_removed
from inkbeat.activities.painting.wall import WallPainting
from inkbeat.kiosk.store import Store
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.attract import AttractScene, draw_foot
from inkbeat.scenes.canvas.controls import draw_fresh_sheet, draw_ink_button, fresh_sheet_box
from inkbeat.scenes.canvas.ink_view import InkView
from inkbeat.scenes.canvas.wall.finished_view import FinishedView
from inkbeat.scenes.canvas.wall.items import PaintingItem
from inkbeat.scenes.canvas.wall.scroll import WallScroll
from inkbeat.scenes.canvas.wall.seal_view import PRESS_S
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box, approach, ease_in_out
from inkbeat.ui.widgets.buttons import Button

SPEED_UP = 3.0
REPLAY_S = (2.5, 5.0)
SOUND_GAP_S = 0.25
MOUSE_GONE_S = 5.0
"""A mouse, a touch screen or keys count as gone when they are unused for this long."""
SHRINK_S, LINGER_S = 1.8, 3.5
ICONS = {"keep": icons.UNDO, "again": icons.PLUS, "done": icons.CHECK, "next": icons.RIGHT}
_BUTTON = 250, 190


class FinishedScene(Scene):
    """Replays a painting over the whole picture, and seals it. Buttons show only to a visitor."""

    role = "canvas"

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        activity: PaintingActivity,
        drawn: InkView | None = None,
    ) -> None:
        super().__init__(context)
        self._store, self._activity = store, activity
        finished = activity.finish()
        self.painting, self.work, _, self.colours = finished
        self._finished = FinishedView(context, finished, drawn)
        self._sealed_s = context.now_s + clamp(self._finished.view.duration_s / SPEED_UP, *REPLAY_S)
        self._sounded_s, self._has_chimed = context.now_s, False
        self._staff_changes = store.works.staff_changes
        self._attention = 0.0

    @property
    def is_sealed(self) -> bool:
        return self.context.now_s > self._sealed_s + PRESS_S

    @property
    def is_attended(self) -> bool:
        context = self.context
        return any(pointer.is_hand for pointer in context.pointers) or (
            context.visit.has_mouse_or_keys and self._idle_s < MOUSE_GONE_S
        )

    @property
    def _idle_s(self) -> float:
        return self.context.now_s - max(self.context.visit.active_s, self._sealed_s)

    def update(self, elapsed_s: float) -> None:
        context, view, works = self.context, self._finished.view, self._store.works
        if self._staff_changes != works.staff_changes:
            self._staff_changes = works.staff_changes
            if self.work and is_removed(self._store, self.work.id):
                context.end_visit()
        view.show(self.age_s / (self._sealed_s - self.opened_s), context.now_s)
        if view.ink is not None and context.now_s - self._sounded_s >= SOUND_GAP_S:
            self._sounded_s = context.now_s
            context.sound(f"ink_{view.ink}", 0.6)
        if self.is_sealed and not self._has_chimed:
            self._has_chimed = True
            context.sound("finish")
        self.shows_cursor = self.is_attended and bool(context.controls.buttons)
        goal = self.is_attended and self.is_sealed
        self._attention = approach(self._attention, goal, elapsed_s, 0.25)

    def draw(self, painter: Painter) -> None:
        finished, now_s = self._finished, self.context.now_s
        finished.view.draw(painter, self.context.theme.name, finished.box, now_s)
        finished.draw_signature(painter, now_s - self._sealed_s, self._attention, self._idle_s)

    def _button(
        self, name: str, row: int, label: str, action: Callable[[], object], *hotkeys: str
    ) -> Button:
        """Row 0 is half way down the right edge, clear of the hand that pressed Finish."""
        context, (width, height) = self.context, _BUTTON
        # A dwell needs a move of a share of the picture, so a tall one has them further up.
        x, y = context.area.right - width / 2 - 20, 0.4 * context.area.height + 88 + row * height

        def face(painter: Painter, box: Box, hover: float) -> None:
            icon, text = ICONS[name], context.words(label)
            draw_ink_button(painter, context.theme, icon, text, box, hover, self._attention)

        return Button(name, Box.around(x, y, width, height), action, hotkeys=hotkeys, face=face)


class FinishScene(FinishedScene):
    """Stays clear for a photograph, and then lets the painting join the scroll."""

    idle_factor = math.inf
    outlasts_turn = is_photographed = True

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        activity: PaintingActivity,
        drawn: InkView | None = None,
    ) -> None:
        super().__init__(context, store, activity, drawn)
        self._attended_s, self._fresh_until_s = context.now_s, -math.inf
        self._scroll = WallScroll(context, store)
        self._item: PaintingItem | None = None
        if (work := self.work) and self._scroll.wall.allows(work.id):
            self._item = self._scroll.open_with(WallPainting(work.id, self.painting, work.made_s))
        self._joined_s: float | None = None

    def on_key(self, key: KeyEvent) -> bool:
        if self._joined_s is not None and key.action == "press":
            self._move_on()
        return False

    def on_mouse(self, mouse: MouseEvent) -> None:
        if self._joined_s is not None and mouse.action == "press":
            self._move_on()

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        context, now_s = self.context, self.context.now_s
        if self._joined_s is not None:
            if now_s > self._joined_s + SHRINK_S:
                self._scroll.update(elapsed_s)
            if now_s > self._joined_s + SHRINK_S + LINGER_S:
                self._move_on()
        elif self.is_attended:
            if now_s - self._attended_s > GONE_S:
                self._fresh_until_s = now_s + FRESH_OFFER_S
            self._attended_s = now_s
        elif self._idle_s > context.config.visit.photo_s:
            self._join()

    def buttons(self) -> list[Button]:
        context, buttons = self.context, []
        if self._joined_s is not None:
            return []
        draw_again = partial(context.go, "canvas", by_button=True)
        if context.now_s < self._fresh_until_s and self.is_attended:
            face = partial(draw_fresh_sheet, context)
            box = fresh_sheet_box(context.area)
            buttons.append(Button("fresh", box, self._start_fresh, hotkeys=("N",), face=face))
        if self.is_sealed and context.turn_left_s > 0:
            go_on = partial(context.go, "canvas", reopened=self._activity)
            buttons += [
                self._button("keep", -1, "finish.keep", go_on, "CTRL+Z"),
                self._button("again", 0, "finish.again", draw_again, "N"),
            ]
        if self.is_sealed:
            buttons.append(self._button("done", 1, "stage.done", self._join, "ESCAPE"))
        return buttons

    def draw(self, painter: Painter) -> None:
        context, finished, item = self.context, self._finished, self._item
        theme, now_s = context.theme.name, context.now_s
        if item is None or self._joined_s is None:
            super().draw(painter)
            if item and finished.view.is_settled and self.is_sealed:
                item.view.draw(painter, theme, None, now_s)
            return
        age_s, place = now_s - self._joined_s, self._scroll.on_picture(item)
        share = ease_in_out(age_s / SHRINK_S)
        # The small painting takes over from the large one once its own ink has been laid.
        is_large = share < 1 or not item.view.is_settled
        if is_large:
            small = _sheet_around(item.ink_box(place), item.part, finished.sheet)
            finished.view.draw(painter, theme, finished.box.toward(small, share), now_s)
        if share < 1:
            finished.draw_signature(painter, math.inf, self._attention, self._idle_s, 1 - 4 * share)
            seal = finished.seal_box.toward(item.seal_box(place), share)
            finished.seal.draw(painter, theme, seal, math.inf)
        else:
            if is_large:
                item.view.draw(painter, theme, None, now_s)
            self._scroll.draw(painter, without=item if is_large else None)
            shown = clamp(2 * min(age_s - SHRINK_S, SHRINK_S + LINGER_S - age_s))
            draw_foot(painter, context, context.words("finish.hung"), shown)

    def _start_fresh(self) -> None:
        """A newcomer gets a visit of their own, and the whole of a turn."""
        self.context.end_visit()
        self.context.go("canvas", by_button=True)

    def _join(self) -> None:
        self._joined_s = self.context.now_s
        if self._item is None:
            self._move_on()

    def _move_on(self) -> None:
        context = self.context
        if self.is_attended and context.config.visit.has_choice and context.turn_left_s > 0:
            context.home()
        else:
            context.end_visit()
            context.go(AttractScene, scroll=self._scroll)


class StudyPauseScene(FinishedScene):
    """The finish between two drawings of a study. The next one waits as a draft."""

    resumes_as = "canvas"
    # A researcher talks with the participant, who lowers their hand meanwhile.
    idle_factor = 10.0

    @property
    def is_attended(self) -> bool:
        return True

    def buttons(self) -> list[Button]:
        go_on = partial(self.context.go, "canvas", resumed=True, by_button=True)
        button, area = self._button("next", 0, "study.next", go_on, "ENTER"), self.context.area
        button.box = Box.around(area.centre[0], area.bottom - 210, *_BUTTON)
        return [button] if self.is_sealed else []

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        draw_foot(painter, self.context, self.context.words("study.pause"), self._attention)


def _sheet_around(box: Box, part: Box, sheet: Box) -> Box:
    """Return where a whole sheet lies when its `part` lies in `box`."""
    scale = box.width / part.width
    x, y = box.x + scale * (sheet.x - part.x), box.y + scale * (sheet.y - part.y)
    return Box(x, y, scale * sheet.width, scale * sheet.height)
