"""Hands and sensor frames, in mm from the sensor's top: x right, y up, z toward the visitor."""

import math
from typing import Literal, NamedTuple

from inkbeat.hands.vectors import Vector, between, dot, length, moved, unit
from inkbeat.scalars import clamp

Side = Literal["left", "right"]

PALM_TO_TIP_MM = 95.0
"""From the palm's centre to the tip of a finger held out with a slight, natural bend."""
LIMIT_MM = 1e6


class Hand(NamedTuple):
    """The position and shape of one hand in one sensor frame."""

    id: int
    """The sensor's own number, which changes whenever it loses the hand."""
    side: Side | None
    """None from trackers that do not tell."""
    tip_mm: Vector
    palm_mm: Vector
    pinch: float = 0.0
    grab: float = 0.0
    normal: Vector = (0.0, -1.0, 0.0)
    """The way that the palm faces."""
    direction: Vector = (0.0, 0.0, -1.0)
    """From the palm toward the fingers."""
    finger_mm: Vector = (0.0, 0.0, 0.0)
    """From the index knuckle to its tip; zero from trackers that do not tell."""
    span_mm: float = 0.0
    """From the index tip to the thumb's."""
    pointing: bool = False
    """The index finger is out and clear of the thumb, whatever the other fingers do."""

    @property
    def closure(self) -> float:
        """0 for an open or a pointing hand, to 1 for a pinch or a fist."""
        # Trackers report a pinch or a grab for a hand that points with its other fingers curled.
        return 0.0 if self.pointing else max(self.pinch, self.grab)

    @property
    def is_plausible(self) -> bool:
        """False for NaN, and for numbers large enough to overflow further on."""
        places = (*self.tip_mm, *self.palm_mm, *self.finger_mm, self.span_mm)
        return math.hypot(*places, *self.normal, *self.direction, self.pinch, self.grab) < LIMIT_MM


class SensorFrame(NamedTuple):
    """The hands that the sensor saw at one moment."""

    time_s: float
    """When the sensor saw it, on the clock of `time.monotonic()`."""
    hands: tuple[Hand, ...]


class FingerJoints(NamedTuple):
    """The index finger's knuckle and tip, and the thumb's tip."""

    knuckle_mm: Vector
    tip_mm: Vector
    thumb_mm: Vector


def sensed_hand(
    *,
    id: int,
    side: Side | None,
    palm_mm: Vector,
    direction: Vector,
    normal: Vector,
    pinch: float,
    grab: float,
    fingers: FingerJoints | None,
) -> Hand:
    """Make a hand from what a tracker reports."""
    if fingers is None:
        tip_mm = moved(palm_mm, direction, PALM_TO_TIP_MM)
        return Hand(id, side, tip_mm, palm_mm, pinch, grab, normal, direction)
    finger = between(fingers.knuckle_mm, fingers.tip_mm)
    span_mm = math.dist(fingers.tip_mm, fingers.thumb_mm)
    pointing = dot(unit(finger), direction) > 0.7 and span_mm > 0.6 * length(finger) > 25
    shape = pinch, grab, normal, direction, finger, span_mm, pointing
    return Hand(id, side, fingers.tip_mm, palm_mm, *shape)


def nearness_to_limit(palm_mm: Vector) -> float:
    """Return 0 well inside the sensor's view, rising to 1 where it loses hands.

    The limits are the narrowest model's: the first controller sees 140° by 120°, up to 60 cm.
    """
    x, y, z = palm_mm
    height = abs(y)
    distance = length(palm_mm)
    return clamp(
        max(
            (math.degrees(math.atan2(abs(x), height)) - 55) / 15,
            (math.degrees(math.atan2(abs(z), height)) - 45) / 15,
            (distance - 480) / 120,
            (90 - distance) / 50,
        )
    )
