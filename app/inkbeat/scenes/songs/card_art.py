"""A song's picture: its cover art, or else a print in colours and a pattern of its own."""

import math
import random
from contextlib import suppress

from PIL import Image
from PIL.ImageDraw import ImageDraw

from inkbeat.ink import Rgb
from inkbeat.kiosk.library import Song
from inkbeat.scenes.scenery.stamps import Stamp
from inkbeat.scenes.taiko.colours import (
    AZURE,
    CRIMSON,
    INDIGO,
    JADE,
    LEAF,
    PLUM,
    SHELL,
    VERMILION,
)
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box

_BLOCK_PX = (600, 260)
_SCHEMES: tuple[tuple[Rgb, Rgb, Rgb], ...] = (
    (VERMILION, CRIMSON, LEAF),
    (LEAF, VERMILION, JADE),
    (JADE, SHELL, INDIGO),
    (PLUM, VERMILION, LEAF),
    (INDIGO, VERMILION, SHELL),
    (AZURE, LEAF, INDIGO),
    (CRIMSON, VERMILION, SHELL),
)
"""The colours of the ground, the sun and the pattern."""


def _cut_lanterns(block: ImageDraw) -> None:
    for number, x in enumerate(range(70, 600, 115)):
        y, half = 105 + 38 * math.sin(2.2 * number), 44 - 8 * (number % 2)
        block.line((x, 0, x, y + 1.9 * half), 255, 4)
        block.rectangle((x - half / 2, y - 1.35 * half, x + half / 2, y + 1.35 * half), 255)
        block.ellipse((x - half, y - 1.2 * half, x + half, y + 1.2 * half), 255)
        for rib in range(-2, 3):
            block.line((x - half, y + 0.42 * half * rib, x + half, y + 0.42 * half * rib), 0, 3)


def _cut_bamboo(block: ImageDraw) -> None:
    rng = random.Random(1)
    for x in (40, 125, 185, 470, 555):
        lean, width = rng.uniform(-0.1, 0.1), rng.randrange(16, 30)
        for top in range(-rng.randrange(80), 260, 88):
            joint = x + lean * top
            block.line((joint, top + 4, joint + lean * 80, top + 84), 255, width)
            reach = rng.choice((-1, 1)) * rng.uniform(70, 110)
            middle = joint + reach / 2
            block.polygon(
                (joint, top, middle, top + 2, joint + reach, top + 42, middle, top + 28), 255
            )


def _cut_mountains(block: ImageDraw) -> None:
    for x, height, spread in ((440, 130, 190), (190, 215, 270)):
        slope = [
            (x + spread * n / 12, 262 - min(1.12 * (1 - abs(n) / 12) ** 1.5, 1) * height)
            for n in range(-12, 13)
        ]
        block.line(slope, 0, 14)
        block.polygon(slope, 255)
    block.line([(130 + 20 * n, 104 + 18 * (n % 2)) for n in range(7)], 0, 7)


def _cut_roofs(block: ImageDraw) -> None:
    for x, storeys in ((130, 4), (330, 1), (500, 2)):
        for storey in range(storeys):
            y, half = 232 - 52 * storey, 112 - 17 * storey
            block.rectangle((x - half / 2, y, x + half / 2, y + 30), 255)
            eaves = (
                x - half,
                y - 16,
                x - 0.8 * half,
                y + 2,
                x + 0.8 * half,
                y + 2,
                x + half,
                y - 16,
            )
            block.polygon((*eaves, x + 0.6 * half, y - 12, x, y - 38, x - 0.6 * half, y - 12), 255)
        block.line((x, 260, x, 216 - 52 * storeys), 255, 5)


def _cut_waves(block: ImageDraw) -> None:
    for row in range(4):
        for x in range(-60 * (row % 2), 661, 120):
            block.circle((x, 200 + 32 * row), 64, 0)
            for radius in (64, 46, 28):
                block.circle((x, 200 + 32 * row), radius, outline=255, width=8)


PATTERNS = tuple(
    Stamp(cut, _BLOCK_PX)
    for cut in (_cut_lanterns, _cut_bamboo, _cut_mountains, _cut_roofs, _cut_waves)
)


def card_art(painter: Painter, song: Song, number: int, box: Box) -> Texture:
    """Return the picture with the pixels of `box`. It takes some milliseconds.

    `number` is the song's place in the list, so that no two neighbours look alike.
    """
    texture, area = Texture.for_box(box, painter.scale), box._replace(x=0, y=0)
    # The lists' lengths have no common factor, so they give 35 prints before the sun's place.
    ground, sun, ink = _SCHEMES[number % len(_SCHEMES)]
    with painter.onto(texture, area, clear=ground):
        if cover := _cover(song):
            whole = _filling(area, cover.width_px / cover.height_px)
            painter.image(cover, whole, opaque=True)
        else:
            x = area.width * random.Random(song.id).uniform(0.5, 0.75)
            painter.circle(x, 0.45 * area.height, 0.34 * area.height, sun)
            whole = _filling(area, _BLOCK_PX[0] / _BLOCK_PX[1])
            PATTERNS[number % len(PATTERNS)].draw(painter, whole, ink)
    return texture


def _filling(area: Box, aspect: float) -> Box:
    """Return the smallest centred box of this shape that covers `area`."""
    width = max(area.width, area.height * aspect)
    return Box.around(*area.centre, width, width / aspect)


def _cover(song: Song) -> Texture | None:
    if song.cover:
        # Staff may remove it at any moment.
        with suppress(OSError), Image.open(song.cover) as image:
            return Texture.from_image(image)
    return None
