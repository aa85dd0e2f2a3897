"""Clamping and interpolating one number, for which numpy's `clip` costs fifty times as much."""

from typing import overload


@overload
def clamp(value: int, low: int, high: int) -> int: ...
@overload
def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float: ...
def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def blend(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
