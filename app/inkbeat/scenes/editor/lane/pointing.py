"""What the mouse, a touch and a hand in the air do in the lane and in the overview."""

from dataclasses import dataclass
from typing import Literal

from inkbeat.activities.editing.passes import PartnerPasses
from inkbeat.chart.editing import edits
from inkbeat.chart.editing.note_array import KINDS
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.notes import Kind, Span
from inkbeat.hands.dwell import Dwell
from inkbeat.hands.pointer import Pointer
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.layout import EditorLayout, LaneViewport
from inkbeat.ui.events import MouseEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import TARGET

_REACH = 40.0
"""How far from a note's middle a click still removes it."""
_SHORTEST_DRAG = 8.0
_SCROLL_AFTER_S = 0.35
# A hand keeps its tick until it is this share of a tick away, so that a tremor does not drop it.
_STICKINESS = 0.65


@dataclass
class _Drag:
    job: Literal["seek", "select", "select_bars", "hold", "erase"]
    from_ms: float
    from_x: float
    x: float


class LaneMouse:
    """The mouse, or a touch."""

    def __init__(
        self, context: SceneContext, desk: EditorState, view: LaneViewport, passing: PartnerPasses
    ) -> None:
        self._context, self._desk, self._view, self._passing = context, desk, view, passing
        self._drag: _Drag | None = None
        self._over_x: float | None = None

    @property
    def aim(self) -> Span | None:
        """Where a note would go: the tick under the mouse, or a roll that is being drawn."""
        drag = self._drag
        if drag and drag.job == "hold":
            return Span(*sorted((drag.from_ms, self._tick_ms(drag.x))))
        if drag or self._over_x is None or self._passing.bars:
            return None
        return Span(tick_ms := self._tick_ms(self._over_x), tick_ms)

    def on_mouse(self, mouse: MouseEvent, layout: EditorLayout) -> None:
        is_over = mouse.action != "leave" and layout.notes.contains(mouse.x, mouse.y)
        self._over_x = mouse.x if is_over else None
        if mouse.action == "press":
            self._press(mouse, layout)
        elif self._drag and mouse.action in ("drag", "release"):
            self._drag.x = mouse.x
            self._follow(self._drag, layout)
            if mouse.action == "release":
                self._release(self._drag)
                self._drag = None

    def update(self, layout: EditorLayout, step_s: float) -> None:
        """Scroll while a drag is past an end of the lane."""
        drag, lane = self._drag, layout.lane
        if not any(not pointer.is_hand for pointer in self._context.pointers):
            self._over_x = None
        if drag and drag.job in ("select", "hold"):
            beyond = drag.x - clamp(drag.x, lane.x, lane.right)
            if beyond:
                self._desk.seek(
                    self._desk.cursor_ms + 12 * beyond * step_s / self._view.units_per_ms
                )
                self._follow(drag, layout)

    def _press(self, mouse: MouseEvent, layout: EditorLayout) -> None:
        desk, x = self._desk, mouse.x
        selects = mouse.shift or self._passing.bars is not None
        self._drag = None
        if layout.overview.contains(x, mouse.y) and mouse.button == "left":
            job: Literal["select_bars", "seek"] = "select_bars" if selects else "seek"
            self._drag = _Drag(job, overview_ms(layout.overview, desk, x), x, x)
        elif not layout.lane.contains(x, mouse.y) or mouse.button == "middle":
            return
        elif mouse.button == "right":
            self._drag = _Drag("erase", 0, x, x)
        elif selects or desk.tool == "select" or layout.wave.contains(x, mouse.y):
            self._drag = _Drag("select", self._tick_ms(x), x, x)
        elif not isinstance(desk.tool, Kind):
            self._drag = _Drag("erase", 0, x, x)
        elif desk.tool.is_hit:
            desk.selection = None
            desk.place(desk.tool, self._tick_ms(x))
            self._context.sound(desk.tool.value)
        else:
            self._drag = _Drag("hold", self._tick_ms(x), x, x)
        if self._drag and self._drag.job == "erase":
            self._erase(x, _REACH)
        elif self._drag:
            self._follow(self._drag, layout)

    def _follow(self, drag: _Drag, layout: EditorLayout) -> None:
        desk, ruler = self._desk, self._desk.document.ruler
        has_moved = abs(drag.x - drag.from_x) > _SHORTEST_DRAG
        if drag.job == "seek":
            desk.seek(desk.snapped(overview_ms(layout.overview, desk, drag.x), 1))
        elif drag.job == "erase" and has_moved:
            self._erase(drag.x, _SHORTEST_DRAG * 2)
        elif drag.job == "select":
            desk.select(drag.from_ms, self._tick_ms(drag.x) if has_moved else drag.from_ms)
        elif drag.job == "select_bars" and has_moved:
            first_ms, last_ms = sorted((drag.from_ms, overview_ms(layout.overview, desk, drag.x)))
            desk.select(ruler.bar_at(first_ms).start_ms, ruler.bar_at(last_ms).end_ms)

    def _release(self, drag: _Drag) -> None:
        desk = self._desk
        if drag.job == "hold" and isinstance(desk.tool, Kind):
            desk.place(desk.tool, drag.from_ms, self._tick_ms(drag.x))
            self._context.sound("don")
        elif drag.job in ("select", "select_bars"):
            if not desk.selection:
                desk.seek(desk.snapped(drag.from_ms))
            elif self._passing.bars:
                self._passing.ask(desk.selection)

    def _erase(self, x: float, reach: float) -> None:
        view = self._view
        if edits.remove_near(self._desk.document, view.time_ms(x), reach / view.units_per_ms):
            self._context.sound("back")

    def _tick_ms(self, x: float) -> float:
        return self._desk.snapped(self._view.time_ms(x))


class LaneHand:
    """A hand rests on a tick to place a note, on an arrow to scroll, on the overview to jump."""

    def __init__(self, context: SceneContext, desk: EditorState, view: LaneViewport) -> None:
        self.pointer: Pointer | None = None
        self.dwell = Dwell(context.config.hands.dwell_s)
        self.aim: Span | None = None
        self.scrolling = 0
        self._context, self._desk, self._view = context, desk, view
        self._scrolled_s = 0.0

    @property
    def divisor(self) -> int:
        """Coarse enough for each tick to be a large target."""
        return 3 if self._desk.divisor % 3 == 0 else 2

    def update(self, layout: EditorLayout, step_s: float, *, may_place: bool) -> None:
        context, desk = self._context, self._desk
        self.pointer = hand = next((each for each in context.pointers if each.is_hand), None)
        x, y = context.area.at(hand.x, hand.y) if hand else (-1.0, -1.0)
        self._scroll(layout.later.contains(x, y) - layout.earlier.contains(x, y), step_s)
        target: object = None
        self.aim = self._aim(x) if may_place and layout.lane.contains(x, y) else None
        if self.aim:
            target = round(self.aim.start_ms)
        elif (
            layout.overview.grown((TARGET - layout.overview.height) / 2).contains(x, y)
            and not self.scrolling
        ):
            target = ("overview", x // TARGET)
        if not self.dwell.update(target, hand, context.now_s):
            return
        if self.aim:
            self._touch(self.aim.start_ms)
        else:
            bar = desk.document.ruler.bar_at(overview_ms(layout.overview, desk, x))
            desk.seek(desk.snapped(bar.start_ms))
            context.sound("choose")

    def _aim(self, x: float) -> Span:
        view, held = self._view, self.aim
        if held and abs(view.x(held.start_ms) - x) < _STICKINESS * TARGET:
            return held
        return Span(tick_ms := self._desk.snapped(view.time_ms(x), self.divisor), tick_ms)

    def _touch(self, tick_ms: float) -> None:
        """Resting on a note of the tool's own kind takes it away again."""
        desk, tool = self._desk, self._desk.tool
        reach_ms = 0.55 * TARGET / self._view.units_per_ms
        there = edits.note_near(desk.document, tick_ms)
        is_same = there is not None and KINDS[desk.document.rows["kind"][there]] is tool
        if isinstance(tool, Kind) and not is_same:
            desk.place(tool, tick_ms)
            self._context.sound(tool.value if tool.is_hit else "don")
        elif tool != "select" and edits.remove_near(desk.document, tick_ms, reach_ms):
            self._context.sound("back")

    def _scroll(self, direction: int, step_s: float) -> None:
        desk = self._desk
        if direction != self.scrolling:
            if self._scrolled_s > _SCROLL_AFTER_S:
                desk.seek(desk.snapped(desk.cursor_ms, 1))
            self.scrolling, self._scrolled_s = direction, 0.0
        self._scrolled_s += step_s * abs(direction)
        if (moving_s := self._scrolled_s - _SCROLL_AFTER_S) > 0:
            units_per_s = min(500 + 250 * moving_s, 1800)
            desk.seek(desk.cursor_ms + direction * units_per_s * step_s / self._view.units_per_ms)


def overview_ms(overview: Box, desk: EditorState, x: float) -> float:
    return clamp((x - overview.x) / overview.width) * desk.song.end_ms
