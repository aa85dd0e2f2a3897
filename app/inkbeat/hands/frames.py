"""What the sensor sees. Millimetres from the device's top: x right, y up, z toward the visitor."""

import math
from typing import Literal, NamedTuple

from inkbeat.hands.vectors import Vector, between, clamped, dot, length, moved, unit

Side = Literal["left", "right"]

FINGER_MM = 70.0
"""From the index knuckle to the tip of a finger held out with a slight, natural bend."""
KNUCKLE_MM = 25.0
"""From the palm's centre forward to the knuckles."""
ABSURD_MM = 1e6


class Hand(NamedTuple):
    id: int
    """The sensor's own number, which changes whenever it loses the hand."""
    side: Side | None
    """None from trackers that do not tell."""
    tip_mm: Vector
    palm_mm: Vector
    aim_mm: Vector
    """Where the fingertip would be with the finger held out. It follows the arm and the wrist,
    and stays put while the fingers close."""
    pinch: float = 0.0
    grab: float = 0.0
    normal: Vector = (0.0, -1.0, 0.0)
    """The way that the palm faces."""
    pointing: bool = False
    """The index finger is out and clear of the thumb, whatever the other fingers do."""

    @property
    def is_plausible(self) -> bool:
        """False for NaN, and for numbers large enough to overflow further on."""
        numbers = (*self.tip_mm, *self.palm_mm, *self.aim_mm, *self.normal, self.pinch, self.grab)
        return math.hypot(*numbers) < ABSURD_MM


class Frame(NamedTuple):
    time_s: float
    """When the sensor saw it, on the clock of `time.monotonic()`."""
    hands: tuple[Hand, ...]


class Fingers(NamedTuple):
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
    fingers: Fingers | None,
) -> Hand:
    """Make a hand from what a tracker reports. `direction` runs from the palm to the fingers."""
    if fingers is None:
        aim_mm = moved(palm_mm, direction, KNUCKLE_MM + FINGER_MM)
        return Hand(id, side, aim_mm, palm_mm, aim_mm, pinch, grab, normal)
    finger = between(fingers.knuckle_mm, fingers.tip_mm)
    pointing = dot(unit(finger), direction) > 0.7 and (
        math.dist(fingers.tip_mm, fingers.thumb_mm) > 0.6 * length(finger) > 25
    )
    aim_mm = moved(fingers.knuckle_mm, direction, FINGER_MM)
    return Hand(id, side, fingers.tip_mm, palm_mm, aim_mm, pinch, grab, normal, pointing)


def nearness_to_limit(palm_mm: Vector) -> float:
    """Return 0 well inside the sensor's view, rising to 1 where it loses hands.

    The limits are the narrowest model's: the first controller sees 140° by 120°, up to 60 cm.
    """
    x, y, z = palm_mm
    height = abs(y)
    distance = length(palm_mm)
    return clamped(
        max(
            (math.degrees(math.atan2(abs(x), height)) - 55) / 15,
            (math.degrees(math.atan2(abs(z), height)) - 45) / 15,
            (distance - 480) / 120,
            (90 - distance) / 50,
        )
    )
