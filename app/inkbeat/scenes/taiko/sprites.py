"""The sprites of notes, rendered from distance fields as ink that has dried on paper."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.chart.notes import Kind
from inkbeat.ink import GOLD, INKS, Rgb, mix
from inkbeat.scenes.taiko.colours import DON_INK, KAT_INK

SPRITE_SIDE = 1.16
"""The side of a note's picture, in diameters of the note."""

Field = NDArray[np.floating]


class SpritePaper(NamedTuple):
    """A sprite's pixel coordinates, from -`extent` to `extent`, with noise at three scales."""

    x: Field
    y: Field
    cloud: Field
    fibre: Field
    grain: Field
    pixel: float

    @classmethod
    def make(cls, width_px: int, height_px: int, extent: float, seed: int) -> "SpritePaper":
        rng = np.random.default_rng(seed)
        x, y = (
            ((np.arange(side, dtype=np.float32) + 0.5) / side * 2 - 1) * extent
            for side in (width_px, height_px)
        )
        noises = (
            Image.fromarray(rng.standard_normal((cells, cells), dtype=np.float32)).resize(
                (width_px, height_px), Image.Resampling.BICUBIC
            )
            for cells in (4, 16, max(width_px // 3, 8))
        )
        cloud, fibre, grain = map(np.asarray, noises)
        return cls(x[None, :], y[:, None], cloud, fibre, grain, 2 * extent / height_px)

    @property
    def distance(self) -> Field:
        """The distance from the middle, with a little noise, as a brush would leave it."""
        distance: Field = np.sqrt(self.x**2 + self.y**2) + 0.014 * self.cloud + 0.006 * self.fibre
        return distance

    def coverage(self, inside: Field) -> Field:
        """Return how much of each pixel a shape covers, given how far inside it the pixel is."""
        return np.clip(inside / (1.3 * self.pixel) + 0.5, 0, 1)

    def ink(self, inside: Field, strength: float = 0.82) -> Field:
        """Return the density of a wash, which pools at its edge. Above 1 it darkens."""
        pooled = 0.36 * np.exp(-np.maximum(inside, 0) / 0.075)
        # Where water ran back into the drying ink, it left a pale bloom with a hard edge.
        front = self.cloud + 0.22 * self.fibre - 0.55
        backrun = -0.1 * np.tanh(5 * front) * np.exp(-np.abs(front) / 0.6)
        uneven = backrun - 0.04 * self.cloud + 0.028 * self.grain + 0.06 * self.y
        density: Field = self.coverage(inside) * (strength + pooled + uneven)
        return density


def note_colour(kind: Kind, theme: str) -> Rgb:
    if not kind.is_hit:
        return GOLD
    return mix(KAT_INK if kind.is_kat else DON_INK, (1, 1, 1), 0.1 * (theme == "dark"))


def ink_ramp(count: int) -> Field:
    """Return `count` colours that run through the ten inks in order."""
    return np.array(INKS)[np.arange(count) * len(INKS) // count]


def composite_washes(washes: list[tuple[Field, Rgb]], backing: Field, theme: str) -> Image.Image:
    """Composite washes of ink over paper whose alpha is `backing`, so one note hides another."""
    planes: list[Field] = [
        np.full(backing.shape, paper, np.float32) for paper in sheet_colour(theme)
    ]
    for density, colour in washes:
        share, shade = np.clip(density, 0, 1), 1 - 0.7 * np.maximum(density - 1, 0)
        planes = [
            (old + (new - old) * share) * shade for old, new in zip(planes, colour, strict=True)
        ]
    return Image.fromarray((255 * np.clip(np.dstack([*planes, backing]), 0, 1)).astype(np.uint8))


def note_sprite(kind: Kind, paper: SpritePaper, theme: str, *, proposed: bool) -> Image.Image:
    """Don is a drop and kat a ring, as the skin and the rim of the drum. Big notes have a halo."""
    distance, bearing = paper.distance, np.arctan2(paper.y, paper.x)
    radius = 0.8 if kind.is_big and kind.is_hit else 1.0
    inside = radius - distance
    if kind.is_kat:
        inside = np.minimum(inside, distance - radius * (0.5 + 0.045 * np.sin(bearing + 2.2)))
    elif kind is Kind.SWELL:
        inside = 0.86 + 0.14 * np.cos(9 * bearing) - distance
    colour = note_colour(kind, theme)
    if proposed:
        dashes = np.minimum(0.05 - np.abs(distance - 0.95), (np.cos(11 * bearing) + 0.35) / 11)
        strength = 0.42 if theme == "light" else 0.65
        washes = [(strength * paper.ink(inside - 0.02), colour), (paper.ink(dashes), colour)]
    else:
        washes = [(paper.ink(inside, 0.96).clip(0, 1.1), colour)]
        if radius < 1:
            washes.append((paper.ink(0.045 - np.abs(distance - 0.955), 0.8), colour))
    outline = inside + 0.06 if kind is Kind.SWELL and not proposed else 1.06 - distance
    return composite_washes(washes, paper.coverage(outline), theme)
