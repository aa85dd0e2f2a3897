"""Measuring, shortening and wrapping text."""

import unicodedata
from functools import lru_cache

from inkbeat.typeface import Weight, is_right_to_left, line_length

# Text is measured at this size and scaled, so that a layout is the same at every resolution.
_MEASURING_PX = 64
_MAX_LENGTH = 200
_NEVER_FIRST = ("Mn", "Mc", "Lm", "Pe", "Pf", "Po")
"""Unicode categories that do not begin a line: marks, and closing punctuation."""


@lru_cache(maxsize=4096)
def _advance_px(text: str, size_px: int, weight: Weight) -> float:
    return line_length(text, size_px, weight)


def text_width(text: str, size: float, weight: Weight = "Regular") -> float:
    return _advance_px(text, _MEASURING_PX, weight) * size / _MEASURING_PX


def laid_out(text: str, size_px: int, weight: Weight) -> tuple[list[tuple[str, float]], float]:
    """Return the parts of a line with their offsets, and its width as hinted at this size."""
    parts, width_px = [], 0.0
    # Scores and clocks change every frame, so they are put together from single digits.
    is_number = text[:1].isdigit() and not text[-1].isalpha() and not _has_shaped_letters(text)
    for part in text if is_number else (text,):
        if part.strip():
            parts.append((part, width_px))
        width_px += _advance_px(part, size_px, weight)
    return parts, width_px


def shortened(text: str, size: float, weight: Weight, max_width: float) -> str:
    """Return the text on one line, cut with an ellipsis where it is wider than `max_width`."""
    text = " ".join(text.split())[:_MAX_LENGTH]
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
            for letter in _letters(word):
                if text_width(lines[-1] + letter, size, weight) > max_width:
                    lines.append("")
                lines[-1] += letter
    if is_right_to_left(text):
        # A line that happens to begin with a Latin word must still run from the right.
        lines = [line if is_right_to_left(line) else f"\N{RLM}{line}" for line in lines]
    return tuple(lines)


def _letters(word: str) -> list[str]:
    """Return the characters, each with up to three that must stay on its line."""
    letters: list[str] = []
    for character in word:
        if letters and len(letters[-1]) < 4 and unicodedata.category(character) in _NEVER_FIRST:
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _has_shaped_letters(text: str) -> bool:
    return any(each.isalpha() and each > "\u058f" for each in text)
