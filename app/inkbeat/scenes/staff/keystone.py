"""The staff's scene for keystone correction."""

from functools import partial

from inkbeat.ink import DON, INKS
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.staff.tool import StaffTool, in_one_language
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import ARROWS, KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.keystone import KEYSTONE_RECORD, SQUARE, Keystone
from inkbeat.ui.theme import BODY, LARGE, TARGET
from inkbeat.ui.widgets.buttons import Button

_NUDGE = 0.001
_SHIFT_FACTOR = 10
_GRID_STEP = 120


class CornersScene(StaffTool):
    """A test pattern whose four corners are moved with the mouse or the arrow keys."""

    def __init__(self, context: SceneContext, records: Records, back: str = "attract") -> None:
        super().__init__(context, back)
        self._record = records.get(KEYSTONE_RECORD, Keystone)
        self._corner = 0
        self._drag_offset: tuple[float, float] | None = None

    def on_key(self, key: KeyEvent) -> bool:
        if key.action == "release":
            return False
        if key.name == "TAB":
            self._corner = (self._corner + (-1 if key.shift else 1)) % len(SQUARE)
        elif key.name in ARROWS:
            (x, y), (right, down) = self._keystone.corners[self._corner], ARROWS[key.name]
            step = _NUDGE * (_SHIFT_FACTOR if key.shift else 1)
            self._move(x + right * step, y + down * step)
        return key.name == "TAB" or key.name in ARROWS

    def on_mouse(self, mouse: MouseEvent) -> None:
        # The picture moves under the mouse here, so this works in the window's own terms.
        x, y = self.context.input.mouse_in_window
        if mouse.is_extra:
            return
        if mouse.action == "press":
            offsets = [(u - x, v - y) for u, v in self._keystone.corners]
            self._drag_offset = min(offsets, key=lambda offset: abs(complex(*offset)))
            self._corner = offsets.index(self._drag_offset)
        elif mouse.action == "drag" and self._drag_offset:
            self._move(x + self._drag_offset[0], y + self._drag_offset[1])
        elif mouse.action == "release":
            self._drag_offset = None

    def buttons(self) -> list[Button]:
        x, y = self.context.area.centre
        left, right = Box.around(x, y + 120, 580, TARGET).columns(2, 20)
        reset = partial(self._record.save, Keystone())
        label = self.context.words("keystone.reset")
        # A hand that happens to rest over the sensor must not undo the work.
        undo = Button("reset", left, reset, label, icons.UNDO, ("R",), dwell=False)
        return in_one_language([undo, self.done_button(right)])

    def draw(self, painter: Painter) -> None:
        area, theme, words = self.context.area, self.context.theme, self.context.words
        x, y = area.centre
        steps = int(max(x, y) // _GRID_STEP)
        for away in range(-steps * _GRID_STEP, (steps + 1) * _GRID_STEP, _GRID_STEP):
            if abs(away) < x:
                painter.line((x + away, 0), (x + away, area.height), 2, theme.outline)
            if abs(away) < y:
                painter.line((0, y + away), (area.width, y + away), 2, theme.outline)
        painter.box(Box.around(x, y, 720, 480), theme.background)
        painter.circle(x, y, 4 * _GRID_STEP, theme.text, stroke=4)
        corners = [area.at(*corner) for corner in SQUARE]
        for index, corner in enumerate(corners):
            painter.line(corners[index - 1], corner, 12, theme.text)
        for index, corner in enumerate(corners):
            chosen = index == self._corner
            painter.circle(*corner, 130 if chosen else 80, DON if chosen else theme.muted)
        for index, ink in enumerate(INKS):
            painter.circle(x + 56 * (index - 4.5), y - 310, 22, ink)
        painter.text(words("keystone.title"), x, y - 170, LARGE, theme.text)
        painter.paragraph(words("keystone.how"), Box.around(x, y - 55, 660, 130), BODY, theme.muted)

    @property
    def _keystone(self) -> Keystone:
        return self._record.value or Keystone()

    def _move(self, x: float, y: float) -> None:
        self._record.save(self._keystone.moved(self._corner, x, y))
