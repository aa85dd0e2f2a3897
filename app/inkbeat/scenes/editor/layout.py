"""Where the parts of the editor lie, and which stretch of the song is in view."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from inkbeat.chart.notes import Span
from inkbeat.scalars import clamp
from inkbeat.ui.geometry import MIN_HEIGHT, Box, approach
from inkbeat.ui.theme import TARGET

EDGE = 32
GAP = 14
NARROWEST_BEAT, WIDEST_BEAT = 30.0, 1920.0
NOTE_SIZES = (22, 48, 72, 96)
_SMALLEST_NOTE = 14
_RUSH_UNITS = 200
_EASE_S = 0.07
_CURSOR_SHARE, _REGION_SHARE = 0.27, 0.05


class EditorLayout(NamedTuple):
    head: Box
    overview: Box
    lane: Box
    notes: Box
    """The upper part of the lane, where a click places a note."""
    wave: Box
    tools: Box
    hint: Box
    targets: Box

    @property
    def earlier(self) -> Box:
        return Box(EDGE, self.lane.y, TARGET, self.lane.height)

    @property
    def later(self) -> Box:
        return Box(self.head.right - TARGET, self.lane.y, TARGET, self.lane.height)

    @property
    def beat_units(self) -> float:
        """The zoom to begin with, at which a whole bar of four lies ahead of the cursor."""
        return min(240.0, (1 - _CURSOR_SHARE) * self.lane.width / 4.1)

    @property
    def note_y(self) -> float:
        return self.lane.y + 140


@lru_cache(maxsize=4)
def layout_of(area: Box) -> EditorLayout:
    top, width = (area.height - MIN_HEIGHT) / 2, area.width - 2 * EDGE
    left = EDGE + TARGET + GAP
    inner = area.width - 2 * left
    return EditorLayout(
        head=Box(EDGE, top + 32, width, TARGET),
        overview=Box(left, top + 212, inner, 76),
        lane=Box(left, top + 312, inner, 396),
        notes=Box(left, top + 312, inner, 296),
        wave=Box(left, top + 608, inner, 100),
        tools=Box(EDGE, top + 730, width, 64),
        hint=Box(EDGE, top + 810, width, 78),
        targets=Box(EDGE, top + 904, width, TARGET),
    )


def spread(row: Box, groups: Sequence[Sequence[float]], gap: float, most: float = 96) -> list[Box]:
    """Lay out groups of widths along a row, with the room that is left, up to `most`, between."""
    taken = sum(sum(group) + gap * (len(group) - 1) for group in groups)
    between = min((row.width - taken) / max(len(groups) - 1, 1), most)
    x, boxes = row.centre[0] - (taken + between * (len(groups) - 1)) / 2, []
    for group in groups:
        for width in group:
            boxes.append(Box(x, row.y, width, row.height))
            x += width + gap
        x += between - gap
    return boxes


class LaneViewport:
    """The lane scrolls under the cursor, and eases to each new place and zoom."""

    def __init__(self, lane: Box, cursor_ms: float, units_per_ms: float) -> None:
        self.lane, self.at_ms, self.units_per_ms = lane, cursor_ms, units_per_ms
        self.pixel = 1.0
        """In units. The lane scrolls by whole ones, so that it can be copied and stays crisp."""
        self.is_rushing = False
        """Whether it still has far to scroll."""
        self._share = _CURSOR_SHARE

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

    def follow(self, cursor_ms: float, units_per_ms: float, step_s: float, *, exact: bool) -> None:
        self._ease(cursor_ms, units_per_ms, _CURSOR_SHARE, step_s)
        if exact:
            self.at_ms, self.is_rushing = cursor_ms, False

    def show(
        self, cursor_ms: float, region: Span, zooms: tuple[float, float], step_s: float
    ) -> None:
        """Zoom, between two limits, until a region that starts at the cursor fits."""
        room = (1 - 2 * _REGION_SHARE) * self.lane.width
        fitting = clamp(room / max(region.end_ms - region.start_ms, 1), *zooms)
        self._ease(cursor_ms, fitting, _REGION_SHARE, step_s)

    def _ease(self, cursor_ms: float, units_per_ms: float, share: float, step_s: float) -> None:
        zoom = approach(math.log(self.units_per_ms), math.log(units_per_ms), step_s, _EASE_S)
        is_there = abs(zoom - math.log(units_per_ms)) * self.lane.width < 2
        self.units_per_ms = units_per_ms if is_there else math.exp(zoom)
        self._share = approach(self._share, share, step_s, _EASE_S)
        self.at_ms = approach(self.at_ms, cursor_ms, step_s, _EASE_S)
        self.is_rushing = abs(cursor_ms - self.at_ms) * self.units_per_ms > _RUSH_UNITS


def note_size(beat_units: float, gap_units: float) -> float:
    """Notes follow the zoom, but shrink if at their usual gap they would hide each other."""
    by_zoom = float(np.interp(beat_units, (30, 100, 240, 288), NOTE_SIZES))
    return clamp(1.5 * gap_units, _SMALLEST_NOTE, by_zoom)
