"""The one typeface, with its CJK fallback."""

import unicodedata
from functools import lru_cache
from typing import Literal

from PIL import ImageFont

from inkbeat.errors import InputError

Weight = Literal["Light", "Regular", "Bold"]


def font_for(text: str, size_px: int, weight: Weight = "Regular") -> ImageFont.FreeTypeFont:
    """Return Lato, or Noto Sans CJK for text with wide characters, which Lato lacks."""
    if any(unicodedata.east_asian_width(character) in "WFH" for character in text):
        return _load("NotoSansCJK-Regular.ttc", size_px, "fonts-noto-cjk")
    return _load(f"Lato-{weight}.ttf", size_px, "fonts-lato")


@lru_cache(maxsize=48)
def _load(file_name: str, size_px: int, package: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(file_name, size_px)
    except OSError:
        raise InputError(f"the font {file_name} is missing: install {package}") from None
