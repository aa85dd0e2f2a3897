"""Brush strokes: their stored description, and how a hand's path becomes one.

Places and lengths are in the picture's units, which are pixels at 1080p, with y pointing down.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from inkbeat.canvas.grid import COLOURS
from inkbeat.canvas.stored import to_json
from inkbeat.scalars import blend, clamp

MAX_SHEET_SIDE = 6000
RADIUS = 33.0
SLOW_WIDTH, FAST_WIDTH = 1.4, 0.48
"""The radius at rest and at top speed, in multiples of `RADIUS`."""
HALF_SPEED = 650.0
"""Units a second at which the width is half way between those."""
WIDTH_LAG = 70.0
"""The width follows the speed over this much travel, so that a pause leaves no blob."""
DRYING_LENGTH = 1050.0
"""Over this much travel at `HALF_SPEED`, the brush's water falls to 37%."""
MIN_STEP, MAX_STEP = 9.0, 26.0
"""The distance between stored points. The least is within the thinnest line's radius."""
TAPER_LENGTH = 260.0

Share = Annotated[float, Field(ge=0, le=1)]
Ink = Annotated[int, Field(ge=0, lt=COLOURS)]


class StrokePoint(NamedTuple):
    """The brush at one place. It is stored as an array, in the order of these fields."""

    time_ms: Annotated[int, Field(ge=0, le=2**40)]
    """Since the stroke began."""
    x: Annotated[float, Field(ge=0, le=MAX_SHEET_SIDE)]
    y: Annotated[float, Field(ge=0, le=MAX_SHEET_SIDE)]
    radius: Annotated[float, Field(ge=0.5, le=100)]
    strength: Share
    water: Share
    """1 for a full brush, which bleeds, to 0 for a dry one, which leaves streaks."""


@dataclass(frozen=True)
class BrushStroke:
    """One unbroken line of the brush, with all that is needed to draw it at any size."""

    ink: Ink
    drift_ink: Ink
    """The neighbour that the colour drifts towards; `ink` again if it does not drift."""
    drift: Share
    """The share of that neighbour which a long stroke ends with."""
    seed: Annotated[int, Field(ge=0, lt=2**32)]
    """Decides its bristles and its bleeding, and tells it from the painting's other strokes."""
    hand: Annotated[int, Field(ge=0, le=1)]
    points: Annotated[tuple[StrokePoint, ...], Field(min_length=1)]

    @cached_property
    def json(self) -> str:
        """Kept, so that saving a draft encodes only the strokes that are new."""
        fields = ("ink", "drift_ink", "drift", "seed", "hand", "points")
        return to_json({name: getattr(self, name) for name in fields})


class PathSample(NamedTuple):
    """Where a hand, mouse or finger was on the sheet."""

    time_s: float
    x: float
    y: float
    depth: float = 0.6

    @property
    def place(self) -> complex:
        return complex(self.x, self.y)


class StrokeBuilder:
    """Grows a stroke from samples. Speed sets its width, and depth its strength."""

    def __init__(self, style: BrushStroke, start: PathSample) -> None:
        """`style` is the stroke with no points yet."""
        self.start_s, self._last = start.time_s, start
        self._before: complex | None = None
        self._speed, self._radius, self._load = 0.0, SLOW_WIDTH * RADIUS, 1.0
        self._strength = _strength(start.depth)
        first = self._point(start.time_s, start.place)
        self.stroke = replace(style, points=(first,))

    def add(self, sample: PathSample, *, is_off_sheet: bool = False) -> None:
        """A hand that `is_off_sheet` is held at the edge, along which it must leave no line."""
        last = self._last
        distance = abs(sample.place - last.place)
        if distance < MIN_STEP:
            return
        speed = distance / max(sample.time_s - last.time_s, 0.004)
        steps = math.ceil(distance / MAX_STEP)
        points = []
        for step in range(1, steps + 1):
            share = step / steps
            self._travel(distance / steps, speed, 0.0 if is_off_sheet else _strength(sample.depth))
            place = _on_curve(self._before, last.place, sample.place, share)
            points.append(self._point(blend(last.time_s, sample.time_s, share), place))
        self._before, self._last = last.place, sample
        self.stroke = replace(self.stroke, points=(*self.stroke.points, *points))

    def lifted(self, at_s: float = math.inf) -> BrushStroke:
        """Return the stroke as far as it had come at `at_s`, with its end tapered."""
        until_ms = 1000 * (at_s - self.start_s) + 0.5
        points = [point for point in self.stroke.points if point.time_ms <= until_ms]
        return replace(self.stroke, points=_tapered(points or [self.stroke.points[0]]))

    def _travel(self, distance: float, speed: float, strength: float) -> None:
        follow = 1 - math.exp(-distance / WIDTH_LAG)
        self._speed = blend(self._speed, speed, min(2 * follow, 1))
        haste = self._haste()
        self._load *= math.exp(-distance * (0.45 + 1.1 * haste) / DRYING_LENGTH)
        radius = RADIUS * blend(SLOW_WIDTH, FAST_WIDTH, haste) * (0.8 + 0.2 * self._load)
        self._radius = blend(self._radius, radius, follow)
        self._strength = blend(self._strength, strength, min(2 * follow, 1))

    def _haste(self) -> float:
        return self._speed**2 / (self._speed**2 + HALF_SPEED**2)

    def _point(self, time_s: float, place: complex) -> StrokePoint:
        # A slow brush gives ink however far it has come, so that a shape can be filled in.
        water = self._load + (1 - self._load) * (0.14 + 0.42 * (1 - self._haste()) ** 3)
        return StrokePoint(
            max(round(1000 * (time_s - self.start_s)), 0),
            round(clamp(place.real, 0.0, MAX_SHEET_SIDE), 1),
            round(clamp(place.imag, 0.0, MAX_SHEET_SIDE), 1),
            round(self._radius, 1),
            round(self._strength, 2),
            round(water, 2),
        )


def stroke_through(
    style: BrushStroke, samples: Iterable[PathSample], *, size: float = 1.0
) -> BrushStroke:
    """Return the finished stroke along a path. `size` scales the brush."""
    first, *others = samples
    builder = StrokeBuilder(style, first)
    for sample in others:
        builder.add(sample)
    stroke = builder.lifted()
    points = (p._replace(radius=round(max(size * p.radius, 0.5), 1)) for p in stroke.points)
    return replace(stroke, points=tuple(points))


def _strength(depth: float) -> float:
    return blend(0.3, 1.0, clamp(1.25 * depth))


def _on_curve(before: complex | None, start: complex, end: complex, share: float) -> complex:
    """Return a place between two samples, bowed as the path turns, for they may be far apart."""
    chord = end - start
    turn = 0j if before is None else chord / (start - before)
    bow = clamp(turn.imag / (1 + abs(turn)), -0.6, 0.6) if turn.real > 0 else 0.0
    return start + chord * (share - 1j * bow * share * (1 - share))


def _tapered(points: list[StrokePoint]) -> tuple[StrokePoint, ...]:
    to_end = [0.0]
    for later, earlier in zip(points[:0:-1], points[-2::-1], strict=True):
        to_end.append(to_end[-1] + math.hypot(later.x - earlier.x, later.y - earlier.y))
    length = min(TAPER_LENGTH, 0.55 * to_end[-1])
    for back, distance in enumerate(to_end, 1):
        if distance >= length:
            break
        lift, point = (1 - distance / length) ** 1.6 * min(length / 90, 1), points[-back]
        points[-back] = point._replace(
            radius=round(point.radius * (1 - 0.72 * lift), 1),
            water=round(point.water * (1 - 0.75 * lift), 2),
        )
    return tuple(points)
