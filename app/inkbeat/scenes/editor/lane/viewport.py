"""The part of the song that the lane shows."""

import math
from typing import Any

from inkbeat.chart.notes import Span
from inkbeat.scalars import clamp
from inkbeat.scenes.editor.layout import CURSOR_SHARE
from inkbeat.ui.geometry import Box, approach

_FAR_UNITS = 200
_EASE_S = 0.07
_REGION_SHARE = 0.05


class LaneViewport:
    """Maps song times to places in the lane, and eases to each new scroll position and zoom."""

    def __init__(self, lane: Box, cursor_ms: float, units_per_ms: float) -> None:
        self.lane, self.at_ms, self.units_per_ms = lane, cursor_ms, units_per_ms
        self.pixel = 1.0
        """A pixel in units. Scrolling by whole pixels lets tiles be copied, and stay crisp."""
        self.is_far_behind = False
        """Whether it still has far to scroll."""
        self._share = CURSOR_SHARE

    @property
    def span(self) -> Span:
        return Span(self.time_ms(self.lane.x), self.time_ms(self.lane.right))

    @property
    def cursor_x(self) -> float:
        return self.lane.x + self._share * self.lane.width

    def x(self, time_ms: Any) -> Any:
        """Return the place of a time, or of an array of them."""
        origin = round((self.cursor_x - self.at_ms * self.units_per_ms) / self.pixel) * self.pixel
        return origin + time_ms * self.units_per_ms

    def time_ms(self, x: float) -> float:
        return float((x - self.x(0.0)) / self.units_per_ms)

    def follow(
        self, cursor_ms: float, units_per_ms: float, elapsed_s: float, *, exact: bool
    ) -> None:
        self._ease(cursor_ms, units_per_ms, CURSOR_SHARE, elapsed_s)
        if exact:
            self.at_ms, self.is_far_behind = cursor_ms, False

    def fit(
        self, cursor_ms: float, region: Span, zooms: tuple[float, float], elapsed_s: float
    ) -> None:
        """Zoom, between two limits, until a region that starts at the cursor fits."""
        max_width = (1 - 2 * _REGION_SHARE) * self.lane.width
        fitting = clamp(max_width / max(region.end_ms - region.start_ms, 1), *zooms)
        self._ease(cursor_ms, fitting, _REGION_SHARE, elapsed_s)

    def _ease(self, cursor_ms: float, units_per_ms: float, share: float, elapsed_s: float) -> None:
        zoom = approach(math.log(self.units_per_ms), math.log(units_per_ms), elapsed_s, _EASE_S)
        is_there = abs(zoom - math.log(units_per_ms)) * self.lane.width < 2
        self.units_per_ms = units_per_ms if is_there else math.exp(zoom)
        self._share = approach(self._share, share, elapsed_s, _EASE_S)
        self.at_ms = approach(self.at_ms, cursor_ms, elapsed_s, _EASE_S)
        self.is_far_behind = abs(cursor_ms - self.at_ms) * self.units_per_ms > _FAR_UNITS
