"""One hand as the landmark model saw it, and what its joints say of its size and shape."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

WRIST, THUMB_TIP, INDEX_KNUCKLE, INDEX_TIP, MIDDLE_KNUCKLE = 0, 4, 5, 8, 9
PALM = [0, 5, 9, 13, 17]
PALM_BONES_MM = 410.0
"""An adult's four lengths from the wrist to a knuckle, and the width across the knuckles."""
_BONE_STARTS, _BONE_ENDS = [0, 0, 0, 0, 5], [5, 9, 13, 17, 17]


@dataclass(frozen=True, eq=False)
class Sighting:
    """The landmarks of one hand in one image, as the camera took it, so not mirrored."""

    points_px: NDArray[np.float64]
    """(21, 3): right, down and away from the camera."""
    handedness: float
    """Near 1 for a right hand, near 0 for a left."""

    @cached_property
    def palm_px(self) -> NDArray[np.float64]:
        return self.points_px[PALM, :2].mean(axis=0)

    @cached_property
    def mm_per_px(self) -> float:
        """The image's scale at the hand, if it is an adult's. Turning it changes this little."""
        bones = self.points_px[_BONE_ENDS] - self.points_px[_BONE_STARTS]
        return PALM_BONES_MM / max(float(np.linalg.norm(bones, axis=1).sum()), 1.0)

    @cached_property
    def span_mm(self) -> float:
        """From the index tip to the thumb's."""
        return self._length_px(THUMB_TIP, INDEX_TIP) * self.mm_per_px

    @cached_property
    def straightness(self) -> float:
        """1 for a straight index finger, and about 0.4 for one that is curled into a fist."""
        bones_px = sum(self._length_px(n, n + 1) for n in range(INDEX_KNUCKLE, INDEX_TIP))
        return self._length_px(INDEX_KNUCKLE, INDEX_TIP) / max(bones_px, 1.0)

    @cached_property
    def heading(self) -> NDArray[np.float64]:
        """The unit vector from the wrist to the index tip."""
        step = self.points_px[INDEX_TIP] - self.points_px[WRIST]
        return step / max(float(np.linalg.norm(step)), 1.0)

    def _length_px(self, start: int, end: int) -> float:
        return float(np.linalg.norm(self.points_px[end] - self.points_px[start]))
