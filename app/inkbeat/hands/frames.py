"""Hands and sensor frames, from any sensor: x right, y up, z toward the visitor.

Lengths are in mm. A camera cannot tell a small hand from a far one, so its mm are those of an
adult's hand. Each hand carries its own size and its sensor's field of view.
"""

import math
from typing import Literal, NamedTuple

from inkbeat.hands.vectors import Vector, between, dot, length, moved, unit
from inkbeat.hands.views import CameraView, ConeView, FieldOfView

Side = Literal["left", "right"]

PALM_TO_TIP_MM = 95.0
"""From the palm's centre to the tip of a finger held out with a slight, natural bend."""
FINGER_MM = 84.0
"""From an adult's index knuckle to its tip: the median of the Leap's recordings."""
STRAIGHT = 0.8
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
    view: FieldOfView = ConeView()
    is_scripted: bool = False
    """A script aims it through the calibration, so no reach is fitted to it."""
    landmarks: tuple[tuple[float, float], ...] = ()
    """From a camera: the 21 joints, from 0 to 1 over its mirrored image."""

    @property
    def is_from_camera(self) -> bool:
        return isinstance(self.view, CameraView)

    @property
    def size(self) -> float | None:
        """1 for an adult's hand. None from a camera, and while the finger is bent or unseen."""
        finger_mm = length(self.finger_mm)
        is_straight = dot(self.finger_mm, self.direction) > STRAIGHT * finger_mm
        is_measured = is_straight and self.closure == 0 and not self.is_from_camera
        return finger_mm / FINGER_MM if is_measured else None

    @property
    def way_back(self) -> Vector:
        """The way into the sensor's view: of length 0 well inside, rising to 1 at its limit."""
        return self.view.way_back(self.palm_mm, self.tip_mm)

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
    unready_at: tuple[float, float] | None = None
    """From a camera with no visitor: where a hand is held up that does not count, because it is
    closed or level. From 0 to 1 over the mirrored image."""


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
