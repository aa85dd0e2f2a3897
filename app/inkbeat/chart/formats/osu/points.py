"""What reading and writing `.osu` share: its clock, its constants and its timing points."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from inkbeat.scalars import clamp

AUDIO_LEAD_MS = 20
"""A time in an `.osu` file is this much earlier than the same instant in the decoded audio."""
BASE_VELOCITY = 1.4
"""The `SliderMultiplier` that a scroll speed of 1 stands for."""
# osu! clamps these values to these ranges.
BEAT_RANGE_MS = (6.0, 60_000.0)
VELOCITY_RANGE = (0.1, 10.0)
SCROLL_RANGE = (0.01, 10.0)
MULTIPLIER_RANGE = (0.4, 3.6)

NOTE, DRUMROLL, SWELL, HOLD = 1, 2, 8, 128
"""Bits of an object's type."""
WHISTLE, FINISH, CLAP = 2, 4, 8
"""Bits of its hit sound."""

LEVEL_KEY = "//Inkbeat level"
HITS_KEY = "//Inkbeat swell hits"
"""osu! has no place for these two facts, and skips comments."""


class TimingPoint(NamedTuple):
    """The beat length, slider velocity and kiai from `time_ms` on, on the file's clock."""

    time_ms: float
    beat_ms: float
    velocity: float
    kiai: bool


class RollSpeed:
    """Converts between a drumroll's length in osu! pixels and its duration."""

    def __init__(
        self, points: Iterable[TimingPoint], first_beat_ms: float, multiplier: float
    ) -> None:
        self._points = [TimingPoint(-float("inf"), first_beat_ms, 1.0, False), *points]
        self._multiplier = multiplier

    def pixels_per_ms(self, time_ms: float) -> float:
        index = bisect_right(self._points, time_ms, key=lambda point: point.time_ms)
        point = self._points[index - 1]
        return 100 * self._multiplier * clamp(point.velocity, *VELOCITY_RANGE) / point.beat_ms
