"""Smoothing that holds a resting hand still and keeps up with a moving one."""

import math
from collections.abc import Sequence

from inkbeat.hands.vectors import Vector, between, length, mean, scaled, towards

JITTER_S = 0.005
"""Time constant of the first stage, which takes the edge off single noisy frames."""
REST_HZ = 0.4
HZ_PER_MM_S = 0.12
SPEED_S = 0.12
MAX_LAG = 2.1
DEADBAND = 0.5
"""Like `MAX_LAG`, in multiples of the tremor."""
TREMOR_HZ = 6.0
"""Turns the tremor's size into the speed below which the hand counts as resting."""


class PointSmoother:
    """A One Euro filter with a limit on its lag, and a deadband.

    As in a One Euro filter, the cut-off rises with speed. Here it is the filtered point's speed,
    which tremor hardly reaches, so a resting hand gets the lowest cut-off. Such a filter is slow
    to start; the limit pulls it along as soon as the hand is further off than tremor explains.
    The deadband absorbs what tremor is left, so that a resting cursor does not move at all.
    """

    def __init__(self, first_points_mm: Sequence[Vector], time_s: float, tremor_mm: float) -> None:
        self._tremor_mm = tremor_mm
        self._time_s = time_s
        self._velocity_mm_s: Vector = (0.0, 0.0, 0.0)
        self._steadied_mm = first_points_mm[-1]
        self._filtered_mm = _within(mean(first_points_mm), self._steadied_mm, MAX_LAG * tremor_mm)
        self._point_mm = self._filtered_mm

    @property
    def speed_mm_s(self) -> float:
        return length(self._velocity_mm_s)

    def update(self, point_mm: Vector, time_s: float) -> Vector:
        step_s = time_s - self._time_s
        if step_s <= 0:
            return self._point_mm
        self._time_s = time_s
        max_lag_mm = MAX_LAG * self._tremor_mm
        steadied_mm = towards(self._steadied_mm, point_mm, step_s / (step_s + JITTER_S))
        cutoff_hz = REST_HZ + HZ_PER_MM_S * max(0.0, self.speed_mm_s - TREMOR_HZ * self._tremor_mm)
        share = 1 - math.exp(-math.tau * cutoff_hz * step_s)
        filtered_mm = _within(
            towards(self._filtered_mm, steadied_mm, share), steadied_mm, max_lag_mm
        )
        velocity = scaled(between(self._filtered_mm, filtered_mm), 1 / step_s)
        self._velocity_mm_s = towards(self._velocity_mm_s, velocity, step_s / (step_s + SPEED_S))
        self._steadied_mm, self._filtered_mm = steadied_mm, filtered_mm
        held_mm = _within(self._point_mm, filtered_mm, DEADBAND * self._tremor_mm)
        self._point_mm = _within(held_mm, steadied_mm, max_lag_mm)
        return self._point_mm


def _within(point_mm: Vector, centre_mm: Vector, radius_mm: float) -> Vector:
    away_mm = math.dist(point_mm, centre_mm)
    if away_mm > radius_mm:
        return towards(point_mm, centre_mm, 1 - radius_mm / away_mm)
    return point_mm
