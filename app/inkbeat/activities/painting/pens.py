"""Which hand, mouse or key holds which brush, and where it is on the sheet."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from inkbeat.activities.painting.state import PaintingState
from inkbeat.canvas.brush import BrushMove
from inkbeat.canvas.grid import OPACITIES, index_under
from inkbeat.canvas.sheet import BrushSample
from inkbeat.hands.pointer import Pointer
from inkbeat.scalars import clamp
from inkbeat.ui.events import KeyEvent

LEVEL_HYSTERESIS = 0.15
SETTLE_S = 0.35
"""A hand back from the buttons inks again once it has stayed this long on one panel."""
LONGEST_SETTLING_S = 1.5
"""One that never rests inks again after this long over the sheet."""
PARKED_PANELS = 1.5
REACH_S = 3.0
"""A button pressed within this time of leaving the sheet was the reason for leaving it."""
_ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}
_LEVEL_KEYS = ("1", "2", "3", "4")


@dataclass
class Pen:
    pointer_id: int | None
    """None for the keyboard."""
    is_hand: bool
    sample: BrushSample
    settling: bool = False
    moved_s: float = float("-inf")
    parked: tuple[float, float] | None = None
    """Where it pressed a button that the sheet has since replaced, until it moves on."""
    outside_s: float = float("-inf")
    """When it was last off the sheet, or parked."""
    inking_s: float = float("-inf")
    """When it was last down on the sheet."""
    ran_off: bool = False
    level_s: float = float("-inf")
    """When its opacity last changed."""


class Pens:
    def __init__(self, sitting: PaintingState, *, by_button: bool = False) -> None:
        """`by_button` says that any hand now present has just pressed a button over the sheet."""
        self.held: dict[int, Pen] = {}
        """By the number of the brush."""
        self._sitting, self._easel = sitting, sitting.easel
        self._moves: list[BrushMove] = []
        self._by_button = by_button

    def on_pointer(self, pointer: Pointer, x: float, y: float, now_s: float) -> None:
        """Take a sample whose place on the sheet is (x, y)."""
        hand = self._brush_for(pointer)
        if hand is None:
            return
        pen = self.held.get(hand)
        held = pen.sample.level if pen and pen.pointer_id == pointer.id else None
        levels = len(OPACITIES)
        level = index_under(pointer.depth * levels, held, levels, LEVEL_HYSTERESIS)
        sample = BrushSample(x, y, level, pointer.pen_down)
        if pen is None or held is None:
            self._easel.lift(hand)
            pen = self.held[hand] = Pen(pointer.id, pointer.is_hand, sample)
            if self._by_button and pointer.is_hand:
                pen.settling, pen.parked = True, (x, y)
        self._move(hand, pen, sample, now_s)

    def on_key(self, key: KeyEvent, now_s: float) -> bool:
        """Arrows draw, Shift lifts the pen, and 1 to 4 set the opacity."""
        if key.name not in _ARROWS and key.name not in _LEVEL_KEYS:
            return False
        pen = self.held.get(0)
        if key.action == "release" or (pen and pen.is_hand):
            return True
        settings = self._easel.settings
        column, row = self._easel.brushes[0].panel or (settings.columns // 2, settings.rows // 2)
        if pen is None or pen.pointer_id is not None:
            level = pen.sample.level if pen else 2
            pen = self.held[0] = Pen(
                None, False, BrushSample(column + 0.5, row + 0.5, level, False)
            )
        if key.name in _LEVEL_KEYS:
            sample = pen.sample._replace(level=_LEVEL_KEYS.index(key.name))
        else:
            self._move(0, pen, pen.sample._replace(pen_down=not key.shift), now_s)
            x = clamp(column + _ARROWS[key.name][0], 0, settings.columns - 1) + 0.5
            y = clamp(row + _ARROWS[key.name][1], 0, settings.rows - 1) + 0.5
            sample = pen.sample._replace(x=x, y=y)
        self._move(0, pen, sample, now_s)
        return True

    def update(self, pointers: Sequence[Pointer], now_s: float) -> list[BrushMove]:
        """Let go of pointers that have left, let time pass, and return this frame's moves."""
        self._release(pointers)
        self._by_button &= not self.held and bool(pointers)
        for hand, pen in self.held.items():
            if pen.moved_s < now_s:
                self._move(hand, pen, pen.sample, now_s)
        moves, self._moves = self._moves, []
        return moves

    def inked_within(self, seconds: float, now_s: float) -> bool:
        """Whether every hand has had its pen down on the sheet that recently."""
        hands = [pen for pen in self.held.values() if pen.is_hand]
        return bool(hands) and all(now_s - pen.inking_s < seconds for pen in hands)

    def on_button(self, on_buttons: Collection[int], now_s: float) -> None:
        """Keep the way to a button, and the way back, out of the painting for these pointers."""
        for hand, pen in self.held.items():
            if pen.is_hand and pen.pointer_id in on_buttons:
                if pen.ran_off and now_s - pen.inking_s < REACH_S:
                    self._easel.take_back_exit(hand)
                pen.settling, pen.ran_off = True, False
            elif pen.pointer_id is None:
                pen.sample = pen.sample._replace(pen_down=False)

    def _release(self, pointers: Sequence[Pointer]) -> None:
        present = {None, *(pointer.id for pointer in pointers)}
        for hand in [hand for hand, pen in self.held.items() if pen.pointer_id not in present]:
            self._easel.lift(hand)
            del self.held[hand]

    def _brush_for(self, pointer: Pointer) -> int | None:
        """A hand keeps its brush, or takes the first that no other hand holds."""
        hands = {hand: pen.pointer_id for hand, pen in self.held.items() if pen.is_hand}
        if not pointer.is_hand:
            return None if 0 in hands else 0
        own = [hand for hand, pointer_id in hands.items() if pointer_id == pointer.id]
        free = [hand for hand in range(len(self._easel.brushes)) if hand not in hands]
        return next(iter(own + free), None)

    def _move(self, hand: int, pen: Pen, sample: BrushSample, now_s: float) -> None:
        brush = self._easel.brushes[hand]
        if sample.level != pen.sample.level:
            pen.level_s = now_s
        pen.sample, pen.moved_s, was_down = sample, now_s, brush.pen_down
        if pen.parked and math.dist(pen.parked, (sample.x, sample.y)) > PARKED_PANELS:
            pen.parked = None
        if brush.panel is None or pen.parked:
            pen.outside_s = now_s
        elif now_s - brush.offered_s >= SETTLE_S or now_s - pen.outside_s >= LONGEST_SETTLING_S:
            pen.settling = False
        down = sample.pen_down and not pen.settling
        self._moves += self._sitting.point(hand, sample._replace(pen_down=down), now_s)
        if brush.pen_down:
            pen.inking_s = now_s
        if brush.panel or was_down:
            pen.ran_off = brush.panel is None
