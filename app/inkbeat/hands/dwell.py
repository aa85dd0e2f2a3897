"""Dwell selection: choosing a target by resting a pointer on it."""

import math
from collections.abc import Hashable

from inkbeat.hands.pointer import Pointer
from inkbeat.scalars import clamp

ARRIVAL_S = 0.4
"""A new hand is still finding its place for this long, and that is no move toward a target."""
STILL_SHARE = 0.25
"""The part of the hold for which the hand must be still before the ring starts to fill."""
STILL_RADIUS = 0.04
DELIBERATE_MOVE = 0.05
"""In picture widths, like `STILL_RADIUS`."""
HEIGHT_IN_WIDTHS = 0.6
MAX_STEP_S = 0.1
"""A stalled frame counts for no more, so that the ring is always seen to fill."""


class Dwell:
    """One pointer's progress toward choosing whatever it rests on."""

    def __init__(self, hold_s: float = 1.1) -> None:
        self.progress = 0.0
        """0 to 1: how full the ring is."""
        self.target: Hashable | None = None
        self._hold_s = hold_s
        self._time_s = 0.0
        self._id: int | None = None
        self._arrived_s = 0.0
        self._armed = False
        self._disarmed_at: Pointer | None = None
        self._chosen: Hashable | None = None
        self._anchor: Pointer | None = None
        self._still_s = 0.0

    def disarm(self) -> None:
        """Fire nothing until the hand has moved. Call it when the targets change under it."""
        self._armed, self._disarmed_at, self._chosen, self.progress = False, None, None, 0.0

    def update(self, target: Hashable | None, pointer: Pointer | None, now_s: float) -> bool:
        """Call each frame with what lies under the pointer. Returns True once, when chosen."""
        step_s = clamp(now_s - self._time_s, 0.0, MAX_STEP_S)
        self._time_s = now_s
        if pointer is None:
            self._id, self.target, self.progress = None, None, 0.0
            return False
        if pointer.id != self._id:
            self._id, self._arrived_s = pointer.id, now_s
            self.disarm()
        if target != self.target:
            self.target, self.progress, self._anchor = target, 0.0, None
        if not self._arm(pointer, now_s) or target is None or target == self._chosen:
            return False
        self._fill(pointer, step_s)
        if self.progress < 1:
            return False
        self.disarm()
        self._disarmed_at, self._chosen = pointer, target
        return True

    def _arm(self, pointer: Pointer, now_s: float) -> bool:
        if self._disarmed_at is None or now_s - self._arrived_s < ARRIVAL_S:
            self._disarmed_at = pointer
        if not self._armed and _distance(self._disarmed_at, pointer) > DELIBERATE_MOVE:
            self._armed, self._anchor = True, None
        if self._armed and self.target != self._chosen:
            self._chosen = None
        return self._armed

    def _fill(self, pointer: Pointer, step_s: float) -> None:
        if self._anchor is None or _distance(self._anchor, pointer) > STILL_RADIUS:
            self._anchor, self._still_s = pointer, 0.0
        self._still_s += step_s
        step = step_s / (self._hold_s * (1 - STILL_SHARE))
        is_still = self._still_s > self._hold_s * STILL_SHARE
        self.progress = clamp(self.progress + (step if is_still else -3 * step))


def _distance(a: Pointer, b: Pointer) -> float:
    return math.hypot(a.x - b.x, (a.y - b.y) * HEIGHT_IN_WIDTHS)
