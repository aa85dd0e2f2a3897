"""The hand calibration: the map between the sensor's millimetres and the picture."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, model_validator

from inkbeat.hands.vectors import Vector, between, cross, dot, length, moved, scaled, unit

CALIBRATION_RECORD = "hand-calibration"
CAMERA_CALIBRATION_RECORD = "camera-calibration"


class HandCalibration(BaseModel):
    """A box in the sensor's millimetres, given by one corner and the three edges that leave it.

    The box may lean and shear, so a tilted or reversed sensor needs no special case. The fields
    are the keys of the stored record.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    version: Literal[1] = 1
    origin_mm: Vector
    """The picture's top left corner, at the depth nearest the visitor."""
    right_mm: Vector
    down_mm: Vector
    away_mm: Vector

    @classmethod
    def default(cls) -> "HandCalibration":
        """A box of 32 by 19 by 16 cm over a sensor that lies flat and faces the visitor."""
        return cls(
            origin_mm=(-160, 320, 40),
            right_mm=(320, 0, 0),
            down_mm=(0, -190, 0),
            away_mm=(0, 0, -160),
        )

    @model_validator(mode="after")
    def _has_volume(self) -> "HandCalibration":
        edges = right, down, away = self.right_mm, self.down_mm, self.away_mm
        if not all(10 <= length(edge) <= 5000 for edge in edges):
            raise ValueError("each edge of the calibrated box must be 1 cm to 5 m long")
        if abs(dot(unit(right), cross(unit(down), unit(away)))) < 0.1:
            raise ValueError("the calibrated box is flat")
        return self

    def to_picture(self, point_mm: Vector) -> Vector:
        """Return x, y and depth, each 0 to 1 inside the box and not clamped."""
        offset = between(self.origin_mm, point_mm)
        across, down, away = self._inverse
        return dot(across, offset), dot(down, offset), dot(away, offset)

    def to_sensor(self, x: float, y: float, depth: float) -> Vector:
        on_near_face = moved(moved(self.origin_mm, self.right_mm, x), self.down_mm, y)
        return moved(on_near_face, self.away_mm, depth)

    @cached_property
    def rightward(self) -> Vector:
        """The visitor's right, as a unit vector."""
        return unit(self.right_mm)

    @cached_property
    def upward(self) -> Vector:
        """The visitor's up, as a unit vector at right angles to `rightward`."""
        return unit(
            between(self.down_mm, scaled(self.rightward, dot(self.down_mm, self.rightward)))
        )

    @cached_property
    def _inverse(self) -> tuple[Vector, Vector, Vector]:
        right, down, away = self.right_mm, self.down_mm, self.away_mm
        per_volume = 1 / dot(right, cross(down, away))
        return (
            scaled(cross(down, away), per_volume),
            scaled(cross(away, right), per_volume),
            scaled(cross(right, down), per_volume),
        )
