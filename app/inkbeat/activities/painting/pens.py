"""Pens: which hand, mouse or key holds which brush, and the rules that keep stray ink off."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from inkbeat.activities.painting.state import PaintingState
from inkbeat.canvas.brush import BrushMove
from inkbeat.canvas.grid import DEFAULT_STRENGTH, OPACITIES, Panel, index_under
from inkbeat.canvas.sheet import BrushSample
from inkbeat.hands.pointer import Pointer
from inkbeat.scalars import clamp

STRENGTH_HYSTERESIS = 0.15
SETTLE_S = 0.35
"""A hand back from the buttons inks again once it has stayed this long on one panel."""
MAX_SETTLING_S = 1.5
"""One that never rests inks again after this long over the sheet."""
PARKED_PANELS = 1.5
"""A parked hand has moved on once it is this far from where it pressed the button."""
REACH_S = 3.0
"""A button pressed within this time of leaving the sheet was the reason for leaving it."""
BUTTON_DELAY_S = 0.6
"""For this long after a stroke leaves the sheet, the buttons ignore the hand."""


@dataclass
class Pen:
    """The hand, mouse or keyboard that holds a brush, and whether it may ink yet."""

    pointer_id: int | None
    """None for the keyboard."""
    is_hand: bool
    sample: BrushSample
    settling: bool = False
    """Whether it is kept up because it is on its way back from a button."""
    moved_s: float = float("-inf")
    parked: tuple[float, float] | None = None
    """Where it pressed a button that the sheet has since replaced, until it moves on."""
    outside_s: float = float("-inf")
    """When it was last off the sheet, or parked."""
    inking_s: float = float("-inf")
    """When it was last down on the sheet."""
    ran_off: bool = False
    """Whether it was down when it left the sheet."""
    strength_changed_s: float = float("-inf")
    """When its strength last changed."""


class Pens:
    """Gives each hand, the mouse or the keyboard a brush, and turns its input into moves."""

    def __init__(self, state: PaintingState, *, by_button: bool = False) -> None:
        """`by_button` says that any hand now present has just pressed a button over the sheet."""
        self.held: dict[int, Pen] = {}
        """By the index of the brush."""
        self._state, self._sheet = state, state.sheet
        self._moves: list[BrushMove] = []
        self._by_button = by_button

    def on_pointer(self, pointer: Pointer, x: float, y: float, now_s: float) -> None:
        """Take a pointer's sample, whose place on the sheet is (x, y) in panels."""
        index = self._brush_for(pointer)
        if index is None:
            return
        pen = self.held.get(index)
        held = pen.sample.strength if pen and pen.pointer_id == pointer.id else None
        count = len(OPACITIES)
        strength = index_under(pointer.depth * count, held, count, STRENGTH_HYSTERESIS)
        sample = BrushSample(x, y, strength, pointer.pen_down)
        if pen is None or held is None:
            self._sheet.lift(index)
            pen = self.held[index] = Pen(pointer.id, pointer.is_hand, sample)
            if self._by_button and pointer.is_hand:
                pen.settling, pen.parked = True, (x, y)
        self._move(index, pen, sample, now_s)

    def on_arrow_key(self, across: int, down: int, now_s: float, *, pen_down: bool) -> None:
        """Move the keyboard's pen by one panel."""
        if pen := self._keyboard_pen():
            settings, (column, row) = self._sheet.settings, self._keyboard_panel()
            self._move(0, pen, pen.sample._replace(pen_down=pen_down), now_s)
            x = clamp(column + across, 0, settings.columns - 1) + 0.5
            y = clamp(row + down, 0, settings.rows - 1) + 0.5
            self._move(0, pen, pen.sample._replace(x=x, y=y), now_s)

    def on_strength_key(self, strength: int, now_s: float) -> None:
        if pen := self._keyboard_pen():
            self._move(0, pen, pen.sample._replace(strength=strength), now_s)

    def update(self, pointers: Sequence[Pointer], now_s: float) -> list[BrushMove]:
        """Let go of pointers that have left, let time pass, and return this frame's moves."""
        self._release(pointers)
        self._by_button &= not self.held and bool(pointers)
        for index, pen in self.held.items():
            if pen.moved_s < now_s:
                self._move(index, pen, pen.sample, now_s)
        moves, self._moves = self._moves, []
        return moves

    def may_press_buttons(self, now_s: float) -> bool:
        """False while every hand has only just had its pen down on the sheet."""
        idle_s = [now_s - pen.inking_s for pen in self.held.values() if pen.is_hand]
        return not idle_s or max(idle_s) >= BUTTON_DELAY_S

    def on_button(self, pointer_ids: Collection[int], now_s: float) -> None:
        """Keep the way to a button, and the way back, out of the painting for these pointers."""
        for index, pen in self.held.items():
            if pen.is_hand and pen.pointer_id in pointer_ids:
                if pen.ran_off and now_s - pen.inking_s < REACH_S:
                    self._sheet.remove_exit_line(index)
                pen.settling, pen.ran_off = True, False
            elif pen.pointer_id is None:
                pen.sample = pen.sample._replace(pen_down=False)

    def _keyboard_pen(self) -> Pen | None:
        """The keyboard takes the first brush from the mouse, but never from a hand."""
        pen = self.held.get(0)
        if pen and pen.is_hand:
            return None
        if pen is None or pen.pointer_id is not None:
            column, row = self._keyboard_panel()
            strength = pen.sample.strength if pen else DEFAULT_STRENGTH
            sample = BrushSample(column + 0.5, row + 0.5, strength, pen_down=False)
            pen = self.held[0] = Pen(None, False, sample)
        return pen

    def _keyboard_panel(self) -> Panel:
        settings = self._sheet.settings
        return self._sheet.brushes[0].panel or (settings.columns // 2, settings.rows // 2)

    def _release(self, pointers: Sequence[Pointer]) -> None:
        present = {None, *(pointer.id for pointer in pointers)}
        for index in [index for index, pen in self.held.items() if pen.pointer_id not in present]:
            self._sheet.lift(index)
            del self.held[index]

    def _brush_for(self, pointer: Pointer) -> int | None:
        """A hand keeps its brush, or takes the first that no other hand holds."""
        hands = {index: pen.pointer_id for index, pen in self.held.items() if pen.is_hand}
        if not pointer.is_hand:
            return None if 0 in hands else 0
        own = [index for index, pointer_id in hands.items() if pointer_id == pointer.id]
        free = [index for index in range(len(self._sheet.brushes)) if index not in hands]
        return next(iter(own + free), None)

    def _move(self, index: int, pen: Pen, sample: BrushSample, now_s: float) -> None:
        brush = self._sheet.brushes[index]
        if sample.strength != pen.sample.strength:
            pen.strength_changed_s = now_s
        pen.sample, pen.moved_s, was_down = sample, now_s, brush.pen_down
        if pen.parked and math.dist(pen.parked, (sample.x, sample.y)) > PARKED_PANELS:
            pen.parked = None
        if brush.panel is None or pen.parked:
            pen.outside_s = now_s
        elif now_s - brush.offered_s >= SETTLE_S or now_s - pen.outside_s >= MAX_SETTLING_S:
            pen.settling = False
        down = sample.pen_down and not pen.settling
        self._moves += self._state.point(index, sample._replace(pen_down=down), now_s)
        if brush.pen_down:
            pen.inking_s = now_s
        if brush.panel or was_down:
            pen.ran_off = brush.panel is None
