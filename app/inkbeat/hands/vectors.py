"""3D vector arithmetic on plain floats, which is several times quicker than numpy at this size."""

import math
from collections.abc import Sequence

Vector = tuple[float, float, float]


def moved(start: Vector, step: Vector, times: float = 1.0) -> Vector:
    return start[0] + times * step[0], start[1] + times * step[1], start[2] + times * step[2]


def between(start: Vector, end: Vector) -> Vector:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def towards(start: Vector, end: Vector, share: float) -> Vector:
    return moved(start, between(start, end), share)


def scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(vector: Vector) -> float:
    return math.hypot(*vector)


def unit(vector: Vector) -> Vector:
    """Return the vector at length one; the zero vector stays as it is."""
    return scaled(vector, 1 / (length(vector) or 1.0))


def mean(points: Sequence[Vector]) -> Vector:
    x, y, z = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return x, y, z
