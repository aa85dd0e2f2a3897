"""Running the two hand models: one finds palms, the other places a hand's 21 landmarks."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray
from PIL import Image

from inkbeat.hands.camera.model_files import LANDMARK_MODEL, PALM_MODEL
from inkbeat.hands.camera.sighting import MIDDLE_KNUCKLE, WRIST, Sighting

# The sizes, shifts and thresholds are those that the models were trained for.
PALM_INPUT_PX, LANDMARK_INPUT_PX = 192, 224
PALM_GROWTH, PALM_SHIFT = 2.6, 0.5
HAND_GROWTH, HAND_SHIFT = 2.0, 0.1
PRESENT = 0.5
PALM_SCORE = 0.4
"""Below the usual 0.5, as palms are looked for seldom and the landmark model checks each."""
_ANCHOR_GRIDS = ((24, 2), (12, 6))
"""Cells a side, and anchors in each cell."""
_FRAMING = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
"""The palm and the fingers' first joints, which frame a hand however its fingers bend."""


class Region(NamedTuple):
    """A square of the image, in pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    @property
    def axes(self) -> NDArray[np.float64]:
        """Rows: its own right and down, as directions in the image."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]])

    def to_image(self, points: NDArray[np.floating]) -> NDArray[np.float64]:
        """Take points that run from -0.5 to 0.5 over the square."""
        return self.side * points @ self.axes + (self.x, self.y)


class _Network:
    def __init__(self, path: Path, input_px: int) -> None:
        self._interpreter = Interpreter(str(path), num_threads=1)
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.tensor(self._interpreter.get_input_details()[0]["index"])
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]
        self._input_px = input_px

    def _run(self, pixels: Image.Image, region: Region) -> list[NDArray[np.float32]]:
        cut_out = np.asarray(_cut_out(pixels, region, self._input_px).convert("RGB"))
        np.multiply(cut_out, np.float32(1 / 255), out=self._input()[0])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[0] for index in self._outputs]


class PalmDetector(_Network):
    """Finds where hands may be."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / PALM_MODEL, PALM_INPUT_PX)
        self._anchors = np.array(
            [
                ((column + 0.5) / cells - 0.5, (row + 0.5) / cells - 0.5)
                for cells, anchors in _ANCHOR_GRIDS
                for row in range(cells)
                for column in range(cells)
                for _ in range(anchors)
            ]
        )

    def find(self, pixels: Image.Image, region: Region) -> list[Region]:
        """Return the region of each hand within an upright `region`, the likeliest first."""
        boxes, logits = self._run(pixels, region)
        found = np.flatnonzero(logits[:, 0] > math.log(PALM_SCORE / (1 - PALM_SCORE)))
        found = found[np.argsort(-logits[found, 0])]
        scores = 1 / (1 + np.exp(-logits[found, 0]))
        # (palms, 9, 2): the centre, the size, then seven key points from the wrist on.
        shapes = boxes[found].reshape(-1, 9, 2) / PALM_INPUT_PX
        sizes = region.side * shapes[:, 1].max(axis=1)
        points = region.to_image(shapes[:, [0, 2, 4]] + self._anchors[found, None])
        hands, unused = [], np.ones(len(found), bool)
        while unused.any():
            best = unused.argmax()
            same = unused & (np.hypot(*(points[:, 0] - points[best, 0]).T) <= abs(sizes[best]) / 2)
            centre, wrist, knuckle = np.average(points[same], axis=0, weights=scores[same])
            size = np.average(sizes[same], weights=scores[same])
            palm = Region(centre[0], centre[1], size, _angle(wrist, knuckle))
            x, y = palm.to_image(np.array([0, -PALM_SHIFT]))
            hands.append(Region(x, y, PALM_GROWTH * size, palm.angle))
            unused &= ~same
        return hands


class LandmarkDetector(_Network):
    """Places the joints of the one hand that fills a region."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / LANDMARK_MODEL, LANDMARK_INPUT_PX)

    def find(self, pixels: Image.Image, region: Region) -> Sighting | None:
        joints_px, presence, handedness, _ = self._run(pixels, region)
        if presence[0] < PRESENT:
            return None
        joints = joints_px.reshape(21, 3) / LANDMARK_INPUT_PX
        points = np.column_stack((region.to_image(joints[:, :2] - 0.5), region.side * joints[:, 2]))
        return Sighting(points, float(handedness[0]))


def region_around(sighting: Sighting) -> Region:
    """Return where to look for the same hand in the next image."""
    points = sighting.points_px[:, :2]
    knuckles = (points[[5, 13]].mean(axis=0) + points[MIDDLE_KNUCKLE]) / 2
    upright = Region(0, 0, 1, _angle(points[WRIST], knuckles))
    turned = points[_FRAMING] @ upright.axes.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    x, y = upright.to_image((low + high) / 2 - (0, HAND_SHIFT * (high - low)[1]))
    return Region(x, y, HAND_GROWTH * (high - low).max(), upright.angle)


def _angle(wrist: NDArray[np.floating], knuckle: NDArray[np.floating]) -> float:
    right, down = knuckle - wrist
    return math.atan2(right, -down)


def _cut_out(pixels: Image.Image, region: Region, size_px: int) -> Image.Image:
    # Turning costs the most for each pixel, so a small region is turned first and enlarged after.
    turned_px = int(np.clip(region.side, 16, size_px))
    (a, d), (b, e) = region.axes * region.side / turned_px
    left, top = region.to_image(np.array([-0.5, -0.5]))
    turned = pixels.transform(
        (turned_px, turned_px),
        Image.Transform.AFFINE,
        (a, b, left, d, e, top),
        Image.Resampling.BILINEAR,
    )
    return turned.resize((size_px, size_px), Image.Resampling.BILINEAR)
