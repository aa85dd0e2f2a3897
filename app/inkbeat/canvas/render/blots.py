"""Blots: the 32 watercolour shapes in which dabs are drawn, computed at any size."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from inkbeat.canvas.painting import Dab

VARIANTS = 32
SPAN = 2.0
"""The side of a blot's picture in panels: the panel, and a margin for the ink that bleeds."""
_ANGLES = np.linspace(-np.pi, np.pi, 361)

Plane = NDArray[np.floating]


def variant_of(dab: Dab) -> int:
    """Return which blot a dab dries into. Touching panels of one stroke seldom share one."""
    return (7 * dab.column + 13 * dab.row + dab.time_ms // 700 * 5) % VARIANTS


def edge_radii(variant: int, angles: NDArray[np.floating]) -> NDArray[np.float64]:
    """Return how far the edge is from the panel's centre at each angle, in panels."""
    rng = np.random.default_rng(variant)
    turned = angles + rng.uniform(-0.12, 0.12)
    squareness = rng.uniform(2.5, 4.0)
    radius = (np.abs(np.cos(turned)) ** squareness + np.abs(np.sin(turned)) ** squareness) ** (
        -1 / squareness
    )
    waves = np.arange(1, 24)[:, None]
    heights = rng.normal(0, 0.056, waves.shape) / waves**1.05
    ripple = (heights * np.cos(waves * angles + rng.uniform(0, 7, waves.shape))).sum(axis=0)
    return rng.uniform(0.555, 0.61) * radius * (1 + ripple)


@lru_cache(maxsize=4 * VARIANTS)
def blot(variant: int, size_px: int) -> Image.Image:
    """Return a blot as an "LA" picture to be multiplied by an ink: darker where pigment pools."""
    rng = np.random.default_rng(1000 + variant)
    axis = ((np.arange(size_px, dtype=np.float32) + 0.5) / size_px - 0.5) * SPAN
    x, y = axis[None, :], axis[:, None]
    cloud, mottle, fibre, grain = (_noise(rng, cells, size_px) for cells in (5, 12, 34, 84))
    edge = edge_radii(variant, _ANGLES).astype(np.float32)
    reach = np.sqrt(x * x + y * y)
    bearing = (np.arctan2(y, x) * (180 / np.pi) + 180.5).astype(np.intp)
    inside = edge[bearing] - reach + 0.006 * fibre + 0.003 * grain

    # Paper never lies quite flat: ink gathers on one side, and the other side stays wet
    # and creeps along the fibres.
    tilt = rng.uniform(0, 2 * np.pi)
    downhill = float(np.cos(tilt)) * x + float(np.sin(tilt)) * y
    wet = _smoothstep(-1.7 * downhill + 0.26 * cloud + 0.08)
    softness = max(SPAN / size_px, 0.008) + 0.2 * wet
    body = _smoothstep((inside + 0.022 * wet * (mottle + 0.6 * fibre)) / (1.6 * softness) + 0.5)
    depth = np.maximum(inside, 0)
    rim = (0.7 * np.exp(-depth / 0.022) + 0.4 * np.exp(-depth / 0.1)) * (1 - wet)

    # A backrun: water that flowed back into the drying ink and pushed the pigment ahead of it.
    from_x, from_y = rng.uniform(-0.35, 0.35, 2).tolist()
    front = np.sqrt((x - from_x) ** 2 + (y - from_y) ** 2) - rng.uniform(0.25, 0.5)
    front = front + 0.05 * mottle + 0.018 * fibre + 0.05 * cloud
    backrun = np.where(front < 0, 1.5 * _fade(front, 0.07) - 1, 0.5 * _fade(front, 0.03))
    backrun *= rng.choice([0.0, 0.05, 0.09, 0.14])

    density = 0.78 + 0.1 * downhill + 0.05 * cloud + 0.018 * mottle + 0.026 * grain + backrun
    stain = 0.13 * _smoothstep((inside + 0.03 * mottle + 0.05 * cloud) / 0.34 + 0.92)
    alpha = body * (density + 0.26 * rim) + (1 - body) * stain * (1 + 0.2 * grain)
    alpha *= _smoothstep((SPAN / 2 - np.maximum(np.abs(x), np.abs(y))) / 0.12)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):
        angle, far, radius = rng.uniform((0, 0.76, 0.012), (7, 0.9, 0.034)).tolist()
        spot = np.sqrt(
            (x - far * float(np.cos(angle))) ** 2 + (y - far * float(np.sin(angle))) ** 2
        )
        alpha = np.maximum(alpha, 0.75 * _smoothstep((radius - spot) * size_px / SPAN + 0.5))
    shade = 1 - body * (0.16 * rim + 0.3 * np.maximum(density - 0.78, 0))
    pixels = np.clip(np.dstack([shade, alpha]), 0, 1)
    return Image.fromarray((255 * pixels + 0.5).astype(np.uint8))


def _noise(rng: np.random.Generator, cells: int, size_px: int) -> Plane:
    lattice = Image.fromarray(rng.standard_normal((cells, cells), dtype=np.float32))
    return np.asarray(lattice.resize((size_px, size_px), Image.Resampling.BICUBIC))


def _fade(distance: Plane, length: float) -> Plane:
    return np.exp(-np.abs(distance) / length)


def _smoothstep(value: Plane) -> Plane:
    value = np.clip(value, 0, 1)
    return value * value * (3 - 2 * value)
