"""Rectangles on the picture, and easing functions.

Scenes work in units, with y pointing down. The picture is at least 1440 by 1080 units whatever
its pixels, so a unit is a pixel at 1080p.
"""

import math
from typing import NamedTuple

from inkbeat.scalars import blend, clamp

MIN_WIDTH = 1440
MIN_HEIGHT = 1080


class Box(NamedTuple):
    """A rectangle in units, given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Return the place in units of a point that runs from 0 to 1 over the box."""
        return self.x + x * self.width, self.y + y * self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def grown(self, margin: float) -> "Box":
        """Return the box with `margin` added on every side; a negative one shrinks it."""
        return Box(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def fit(self, aspect: float) -> "Box":
        """Return the largest centred box inside this one whose width over height is `aspect`."""
        width = min(self.width, self.height * aspect)
        return Box.around(*self.centre, width, width / aspect)

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [Box(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]

    def rows(self, count: int, gap: float) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / count
        return [Box(self.x, self.y + n * (height + gap), self.width, height) for n in range(count)]

    def toward(self, other: "Box", share: float) -> "Box":
        return Box(*(blend(mine, theirs, share) for mine, theirs in zip(self, other, strict=True)))


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def ease_in_out(share: float) -> float:
    share = clamp(share)
    return share * share * (3 - 2 * share)


def approach(value: float, goal: float, elapsed_s: float, time_constant_s: float) -> float:
    """Move `value` toward `goal` at a pace that does not depend on the frame rate."""
    return goal + (value - goal) * math.exp(-elapsed_s / time_constant_s)
