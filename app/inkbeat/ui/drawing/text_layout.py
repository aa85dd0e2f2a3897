"""Words and icons, drawn once with Pillow and kept in one mask."""

import math
import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from inkbeat.typeface import Weight, font_for
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.icons import Icon

# Text is measured at this size and scaled, so that a layout is the same at every resolution.
_MEASURING_PX = 64
_LONGEST_TEXT = 200
_WIDEST_LETTER = 2


class AtlasRegion(NamedTuple):
    """A place in the mask. The offsets lead from the pen, on the baseline, to its top left."""

    left_px: int
    top_px: int
    width_px: int
    height_px: int
    uv: tuple[float, float, float, float]


class GlyphAtlas:
    def __init__(self, side_px: int, before_reuse: Callable[[], None]):
        """`before_reuse` must draw whatever still points into the mask."""
        self.mask = Texture(side_px, side_px, mask=True)
        self.budget_s = math.inf
        """The time that may still be spent on rasterising new text."""
        self._before_reuse = before_reuse
        self._stamps: dict[Hashable, AtlasRegion] = {}
        self._x_px = self._shelf_px = self._shelf_height_px = 0

    def word(self, text: str, size_px: int, weight: Weight) -> AtlasRegion | None:
        """Return None if the text is new and this frame's budget is spent."""
        key = (text, size_px, weight)
        if key not in self._stamps:
            if self.budget_s <= 0:
                return None
            started_s = time.perf_counter()
            font = font_for(text, size_px, weight)
            left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
            image = Image.new("L", (right - left + 2, bottom - top + 2))
            ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font, anchor="ls")
            self._keep(key, image, left - 1, top - 1)
            self.budget_s -= time.perf_counter() - started_s
        return self._stamps[key]

    def icon(self, icon: Icon, size_px: int) -> AtlasRegion:
        key = (icon, size_px)
        if key not in self._stamps:
            image = icon.image(size_px)
            self._keep(key, image, -image.width // 2, -image.height // 2)
        return self._stamps[key]

    def _keep(self, key: Hashable, image: Image.Image, left_px: int, top_px: int) -> None:
        side = self.mask.width_px
        image = image.crop((0, 0, min(image.width, side), min(image.height, side)))
        if self._x_px + image.width > side:
            self._shelf_px += self._shelf_height_px
            self._x_px = self._shelf_height_px = 0
        if self._shelf_px + image.height > side:
            self._before_reuse()
            self._stamps.clear()
            self._x_px = self._shelf_px = self._shelf_height_px = 0
        x, y = self._x_px, self._shelf_px
        self.mask.paste(image, x, y)
        self._x_px += image.width
        self._shelf_height_px = max(self._shelf_height_px, image.height)
        uv = (x / side, y / side, (x + image.width) / side, (y + image.height) / side)
        self._stamps[key] = AtlasRegion(left_px, top_px, *image.size, uv)


@lru_cache(maxsize=4096)
def _advance_px(text: str, size_px: int, weight: Weight) -> float:
    return font_for(text, size_px, weight).getlength(text)


def text_width(text: str, size: float, weight: Weight = "Regular") -> float:
    return _advance_px(text, _MEASURING_PX, weight) * size / _MEASURING_PX


@lru_cache(maxsize=1024)
def laid_out(text: str, size_px: int, weight: Weight) -> tuple[list[tuple[str, float]], float]:
    """Return the parts of a line with their offsets, and its width as hinted at this size."""
    parts, width_px = [], 0.0
    # Scores and clocks change every frame, so they are put together from single figures.
    for part in text if text[:1].isdigit() and not text[-1].isalpha() else (text,):
        if part.strip():
            parts.append((part, width_px))
        width_px += _advance_px(part, size_px, weight)
    return parts, width_px


@lru_cache(maxsize=1024)
def shortened(text: str, size: float, weight: Weight, max_width: float) -> str:
    """Return the text on one line, cut with an ellipsis where it is wider than `max_width`."""
    text = " ".join(text.split())[:_LONGEST_TEXT]
    # A score that changes every frame is too short to be worth measuring.
    if len(text) * size * _WIDEST_LETTER < max_width:
        return text
    if text_width(text, size, weight) <= max_width:
        return text
    text = text[: int(len(text) * max_width / text_width(text, size, weight)) + 2]
    while text and text_width(text + "…", size, weight) > max_width:
        text = text[:-1].rstrip()
    return text + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, size: float, weight: Weight, max_width: float) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= max_width:
            lines[-1] += f" {word}"
        elif text_width(word, size, weight) <= max_width:
            lines.append(word)
        else:
            # Chinese and Japanese have no spaces, and break between any two characters.
            lines.append("")
            for character in word:
                if text_width(lines[-1] + character, size, weight) > max_width:
                    lines.append("")
                lines[-1] += character
    return tuple(lines)
