"""Parsing and formatting the numbers in chart files."""

import math
import re

DECIMAL = r"[-+]?(?:\d+(?:[.,]\d+|\.)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(DECIMAL)


def leading_number(text: str) -> float | None:
    """Return the number that `text` starts with, which may have a decimal comma."""
    match = _NUMBER.match(text.strip().replace("−", "-").replace("－", "-").replace("．", "."))
    number = float(match[0].replace(",", ".")) if match else math.nan
    return number if math.isfinite(number) else None


def decimal(number: float, places: int = 9) -> str:
    """Write a number without an exponent, which not every game reads."""
    return f"{round(number, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
