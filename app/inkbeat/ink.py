"""The colours that both modes share: ten inks from blue to red, and the light and dark paper."""

import math
from typing import NamedTuple

from inkbeat.scalars import clamp

Rgb = tuple[float, float, float]
"""sRGB, each channel from 0 to 1."""


class PaperColours(NamedTuple):
    """The background and text colours of a theme."""

    background: Rgb
    text: Rgb


def oklch_to_rgb(lightness: float, chroma: float, hue_degrees: float) -> Rgb:
    """Convert with the matrices that define Oklab (Björn Ottosson, 2020)."""
    a = chroma * math.cos(math.radians(hue_degrees))
    b = chroma * math.sin(math.radians(hue_degrees))
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    return (
        _encode(4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short),
        _encode(-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short),
        _encode(-0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short),
    )


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    return (
        start[0] + (end[0] - start[0]) * share,
        start[1] + (end[1] - start[1]) * share,
        start[2] + (end[2] - start[2]) * share,
    )


def to_bytes(colour: Rgb) -> tuple[int, int, int]:
    red, green, blue = (round(255 * channel) for channel in colour)
    return red, green, blue


def hex_colour(colour: Rgb, shade: float = 1.0) -> str:
    """Return "#rrggbb" for CSS and SVG. A `shade` below 1 darkens it."""
    return "#" + bytes(round(shade * channel) for channel in to_bytes(colour)).hex()


def _encode(linear: float) -> float:
    linear = clamp(linear)
    return 12.92 * linear if linear <= 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055


INKS: tuple[Rgb, ...] = tuple(oklch_to_rgb(0.58, 0.17, 252 + 15.5 * step) for step in range(10))
"""Equal steps of hue at one lightness and chroma, so neighbours look equally far apart."""

KAT = INKS[0]
DON = INKS[-1]
GOLD = oklch_to_rgb(0.78, 0.15, 80)
"""Rolls, swells and kiai."""

# Backgrounds are whole bytes, so that a filled patch matches the cleared window around it.
PAPERS = {
    "light": PaperColours(background=(250 / 255, 247 / 255, 242 / 255), text=(0.13, 0.125, 0.17)),
    "dark": PaperColours(background=(16 / 255, 16 / 255, 22 / 255), text=(0.93, 0.915, 0.88)),
}
