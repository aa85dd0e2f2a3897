"""The typeface, and the fonts that stand in for it in scripts that it lacks.

Pillow shapes and orders the letters within one font. A line that needs several fonts is cut into
runs here.
"""

import math
import re
import subprocess
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from inkbeat.errors import InputError

Weight = Literal["Light", "Regular", "Bold"]
Direction = Literal["ltr", "rtl"] | None

_LATO, _CJK = "Lato-{weight}.ttf", "NotoSansCJK-Regular.ttc"
_PACKAGES = {_LATO: "fonts-lato", _CJK: "fonts-noto-cjk"}
_SURELY_IN_LATO = re.compile("[\0-\u017f\u2013-\u2026]*")
"""Text like this needs no list of the machine's fonts, which takes 30 ms to get."""
_UPRIGHT_REGULAR = ":weight=80:slant=0:scalable=true:color=false:index=0"


class TextRun(NamedTuple):
    """A piece of a line in one font."""

    text: str
    font: str
    direction: Direction


def font_for(text: str, size_px: int, weight: Weight = "Regular") -> ImageFont.FreeTypeFont:
    """Return one font for a whole text: Lato, or else that of its first letter in another."""
    others = (run.font for run in text_runs(text) if run.font != _LATO)
    return _load(next(others, _LATO), size_px, weight)


def line_length(text: str, size_px: int, weight: Weight = "Regular") -> float:
    return sum(
        _load(font, size_px, weight).getlength(part, direction=direction)
        for part, font, direction in text_runs(text)
    )


def line_mask(text: str, size_px: int, weight: Weight = "Regular") -> tuple[Image.Image, int, int]:
    """Return a line's opacity, and the way from the start of its baseline to its top left."""
    placed, bounds, x = [], [], 0.0
    for part, name, direction in text_runs(text):
        font = _load(name, size_px, weight)
        left, top, right, bottom = font.getbbox(part, direction=direction, anchor="ls")
        bounds.append((x + left, top, x + right, bottom))
        placed.append((x, part, font, direction))
        x += font.getlength(part, direction=direction)
    lefts, tops, rights, bottoms = zip(*bounds or [(0, 0, 0, 0)], strict=True)
    left, top = math.floor(min(lefts)) - 1, math.floor(min(tops)) - 1
    image = Image.new("L", (math.ceil(max(rights)) + 1 - left, math.ceil(max(bottoms)) + 1 - top))
    for x, part, font, direction in placed:
        ImageDraw.Draw(image).text((x - left, -top), part, 255, font, "ls", direction=direction)
    return image, left, top


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is of a script such as Arabic or Hebrew."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


@cache
def can_shape() -> bool:
    """Whether Pillow can join and reorder letters, for which it needs the FriBiDi library."""
    return bool(features.check_feature("raqm"))


def characters_without_font(text: str) -> set[str]:
    return {each for each in set(text) if each.isprintable() and not _font_of(each)}


def text_runs(text: str) -> tuple[TextRun, ...]:
    """Return the runs of a line, from left to right."""
    if _SURELY_IN_LATO.fullmatch(text):
        return (TextRun(text, _LATO, None),)
    fonts: list[str] = []
    for character in text:
        # Spaces, marks, joiners and signs stay in the run before them where they can.
        stays = fonts and not character.isalpha() and _covers(fonts[-1], character)
        fonts.append(fonts[-1] if stays else _font_of(character) or _LATO)
    pieces = [
        ("".join(character for character, _ in run), font)
        for font, run in groupby(zip(text, fonts, strict=True), key=lambda pair: pair[1])
    ]
    is_reversed = is_right_to_left(text)
    direction: Direction = ("rtl" if is_reversed else "ltr") if can_shape() else None
    runs: list[TextRun] = []
    against = _against_the_line([part for part, _ in pieces], is_reversed)
    for is_against, group in groupby(zip(pieces, against, strict=True), key=lambda pair: pair[1]):
        parts = [TextRun(*piece, direction) for piece, _ in group]
        runs += parts[::-1] if is_against else parts
    return tuple(runs[::-1] if is_reversed else runs)


def _against_the_line(parts: list[str], is_reversed: bool) -> list[bool]:
    """Return whether each part runs the other way. Signs do if the letters on both sides do."""
    own = [is_right_to_left(p) != is_reversed if any(map(str.isalpha, p)) else None for p in parts]
    padded = [False, *own, False]
    return [
        bool(before and after) if this is None else this
        for before, this, after in zip(padded, own, padded[2:], strict=False)
    ]


@lru_cache(maxsize=8192)
def _font_of(character: str) -> str | None:
    if unicodedata.east_asian_width(character) in "WFH" and _covers(_CJK, character):
        return _CJK
    return next((name for name in (_LATO, *_coverage()) if _covers(name, character)), None)


def _covers(font: str, character: str) -> bool:
    if font == _LATO and _SURELY_IN_LATO.fullmatch(character):
        return True
    if font not in _coverage():
        return font == _CJK or (font == _LATO and not _coverage())
    return bisect_right(_range_edges(font), ord(character)) % 2 == 1


@cache
def _range_edges(font: str) -> list[int]:
    """Return each range's first code point, and the one after its last."""
    ranges = (each.split("-") for each in _coverage()[font].split())
    return [edge for ends in ranges for edge in (int(ends[0], 16), int(ends[-1], 16) + 1)]


@cache
def _coverage() -> dict[str, str]:
    """Return each font file's characters as fontconfig lists them, with the best match first."""
    command = ["fc-list", "--format", "%{file}\t%{charset}\n", _UPRIGHT_REGULAR]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=20).stdout
    except (OSError, subprocess.SubprocessError):
        return {}
    rows = sorted(line.split("\t", 1) for line in listed.splitlines())
    rows.sort(key=lambda row: ("NotoSans" not in row[0], bool(re.search("Mono|Math", row[0]))))
    own = {_LATO.format(weight="Regular"): _LATO, _CJK: _CJK}
    return {own.get(Path(file).name, file): characters for file, characters in rows}


@lru_cache(maxsize=64)
def _load(font: str, size_px: int, weight: Weight) -> ImageFont.FreeTypeFont:
    file_name = font.replace("{weight}", weight)
    try:
        return ImageFont.truetype(file_name, size_px)
    except OSError:
        package = _PACKAGES.get(font, "it again")
        raise InputError(f"the font {file_name} is missing: install {package}") from None
