"""Smoothing that holds a resting hand still and keeps up with a moving one."""

import math

from inkbeat.hands.vectors import Vector, between, length, scaled, towards

JITTER_S = 0.005
"""Time constant of the first stage, which takes the edge off single noisy frames."""
REST_HZ = 0.25
HZ_PER_MM_S = 0.12
SPEED_S = 0.12
LEASH_PER_TREMOR = 2.0


class Smoother:
    """A One Euro filter on a leash.

    As in a One Euro filter, the cut-off rises with speed. Here it is the output's speed, which
    tremor hardly reaches, so a resting hand gets the lowest cut-off. Such a filter would be slow
    to start; the leash drags it along as soon as the hand is further off than tremor explains.
    """

    def __init__(self, point_mm: Vector, time_s: float, tremor_mm: float) -> None:
        self.point_mm = point_mm
        self._steadied_mm = point_mm
        self._velocity_mm_s: Vector = (0.0, 0.0, 0.0)
        self._time_s = time_s
        self._leash_mm = LEASH_PER_TREMOR * tremor_mm

    @property
    def speed_mm_s(self) -> float:
        return length(self._velocity_mm_s)

    def update(self, point_mm: Vector, time_s: float) -> Vector:
        step_s = time_s - self._time_s
        if step_s <= 0:
            return self.point_mm
        self._time_s = time_s
        self._steadied_mm = towards(self._steadied_mm, point_mm, step_s / (step_s + JITTER_S))
        cutoff_hz = REST_HZ + HZ_PER_MM_S * max(0.0, self.speed_mm_s - 2 * self._leash_mm)
        share = 1 - math.exp(-math.tau * cutoff_hz * step_s)
        distance_mm = math.dist(self.point_mm, self._steadied_mm)
        if distance_mm > self._leash_mm:
            share = max(share, 1 - self._leash_mm / distance_mm)
        before, self.point_mm = self.point_mm, towards(self.point_mm, self._steadied_mm, share)
        velocity = scaled(between(before, self.point_mm), 1 / step_s)
        self._velocity_mm_s = towards(self._velocity_mm_s, velocity, step_s / (step_s + SPEED_S))
        return self.point_mm
