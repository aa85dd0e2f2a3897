"""Reading the sensor through Ultraleap's Python bindings, which are polled directly.

Their own polling thread dies on an event that it does not know, never backs off and keeps the
process alive, so it is never started.
"""

import importlib
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from inkbeat.hands.frames import FingerJoints, Hand, sensed_hand
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources.live import POLL_S, SensorReading
from inkbeat.hands.sources.source import SensorStatus
from inkbeat.hands.vectors import Vector

ERROR_PAUSE_S = 0.02


class BindingsConnection:
    """A `SensorConnection` through the `leap` package, for Gemini and Hyperion."""

    name = "Ultraleap's bindings"

    def __init__(self, settings: HandsSettings) -> None:
        self._mode = "ScreenTop" if settings.mounting == "screentop" else "Desktop"
        self._unusable: str | None = None

    def events(self) -> Generator[SensorReading | SensorStatus | None, None, None]:
        leap = self._bindings()
        # A new connection each time: one that has timed out refuses to connect again.
        connection = leap.Connection()
        try:
            connection.connect(auto_poll=False)
            while True:
                yield self._next(leap, connection)
        finally:
            connection.disconnect()

    def _bindings(self) -> Any:
        # A failed import is not repeated, because each attempt lengthens `sys.path`.
        if self._unusable is None:
            try:
                return _import_bindings()
            except Exception as error:  # A missing SDK raises a plain Exception.
                self._unusable = str(error)
        raise ImportError(self._unusable)

    def _next(self, leap: Any, connection: Any) -> SensorReading | SensorStatus | None:
        try:
            event = connection.poll(POLL_S)
        except (KeyError, ValueError):
            return None  # An event newer than the bindings, such as Hyperion's NewDeviceTransform.
        except leap.LeapError:
            time.sleep(ERROR_PAUSE_S)  # Most are time-outs, but the others return at once.
            return None
        kind, kinds = event.type, leap.EventType
        if kind == kinds.Tracking:
            # The event points into memory that the next poll reuses, so copy it all now.
            return SensorReading(event.timestamp, tuple(_hand(leap, hand) for hand in event.hands))
        if kind == kinds.Connection:
            with suppress(leap.LeapError):  # A service that refuses still tracks in its own mode.
                connection.set_tracking_mode(getattr(leap.TrackingMode, self._mode))
        elif kind == kinds.ConnectionLost:
            raise ConnectionError("the tracking service has stopped")
        elif kind in (kinds.DeviceLost, kinds.DeviceFailure):
            return SensorStatus.ABSENT
        elif kind in (kinds.Device, kinds.DeviceStatusChange):
            return _device_status({flag.name for flag in event.status.flags})
        return None


def _import_bindings() -> Any:
    try:
        leap = importlib.import_module("leap")
    except ModuleNotFoundError as error:
        if error.name == "leap":
            raise ImportError("they are not installed") from None
        raise
    if not hasattr(leap, "Connection"):
        raise ImportError("the installed package 'leap' is PyPI's unrelated one, not Ultraleap's")
    return leap


def _device_status(flags: set[str]) -> SensorStatus:
    # Failure codes share bits with these flags, so a healthy device also lists BadCalibration.
    # Only UnknownFailure shares none, and every real failure lists it.
    if "UnknownFailure" in flags:
        return SensorStatus.ABSENT
    if "Smudged" in flags:
        return SensorStatus.SMUDGED
    return SensorStatus.DAZZLED if "Robust" in flags else SensorStatus.STREAMING


def _hand(leap: Any, hand: Any) -> Hand:
    palm, index = hand.palm, hand.index
    return sensed_hand(
        id=hand.id,
        side="left" if hand.type == leap.HandType.Left else "right",
        palm_mm=_vector(palm.position),
        direction=_vector(palm.direction),
        normal=_vector(palm.normal),
        pinch=hand.pinch_strength,
        grab=hand.grab_strength,
        fingers=FingerJoints(
            knuckle_mm=_vector(index.proximal.prev_joint),
            tip_mm=_vector(index.distal.next_joint),
            thumb_mm=_vector(hand.thumb.distal.next_joint),
        ),
    )


def _vector(vector: Any) -> Vector:
    return vector.x, vector.y, vector.z
