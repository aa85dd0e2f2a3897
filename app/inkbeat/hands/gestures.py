"""Hand gestures: a pinch or a fist lifts the pen, and a palm turned up starts afresh."""

from inkbeat.hands.frames import Hand
from inkbeat.hands.vectors import Vector, dot
from inkbeat.scalars import clamp

CLOSED, OPENED = 0.8, 0.55
"""Pinch or grab strengths that lift and lower the pen. An idle hand reaches 0.45."""
PEN_SETTLE_S = 0.03
PALM_UP, PALM_NOT_UP = 0.7, 0.3
"""Upward parts of the palm's normal: within 45° of straight up, and more than 72° from it."""
HELD_MM_S = 80.0


class PenGesture:
    """Whether the pen is down, which it is unless the hand pinches or makes a fist."""

    def __init__(self, hand: Hand, time_s: float) -> None:
        self.is_down = hand.closure < CLOSED
        self._agreed_s = time_s

    def update(self, hand: Hand, time_s: float) -> None:
        wants_down = hand.closure < (CLOSED if self.is_down else OPENED)
        if wants_down == self.is_down or time_s - self._agreed_s >= PEN_SETTLE_S:
            self.is_down, self._agreed_s = wants_down, time_s


class PalmUpGesture:
    """The gesture that starts afresh: an open hand is turned palm up and held there.

    The turn must be seen, because a tracker that takes a left hand for a right one reports it
    upside down from the start.
    """

    def __init__(self, hold_s: float, time_s: float) -> None:
        self.progress = 0.0
        self.is_turned = False
        self._hold_s = hold_s
        self._time_s = time_s
        self._armed = False

    def update(self, hand: Hand, upward: Vector, speed_mm_s: float, time_s: float) -> bool:
        """Return True once, when the hold is complete."""
        step = (time_s - self._time_s) / self._hold_s
        self._time_s = time_s
        facing_up = dot(hand.normal, upward)
        if facing_up < PALM_NOT_UP:
            self._armed, self.is_turned = True, False
        elif self._armed and facing_up > PALM_UP:
            self.is_turned = True
        is_open = max(hand.pinch, hand.grab) < OPENED
        holding = self._armed and facing_up > PALM_UP and is_open and speed_mm_s < HELD_MM_S
        self.progress = clamp(self.progress + (step if holding else -3 * step))
        if self.progress < 1:
            return False
        self.progress, self._armed = 0.0, False
        return True
