"""Checks of options that several commands share."""

import re

from inkbeat.errors import InputError

_SIDES_PX = range(320, 8193)


def check_range(option: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        raise InputError(f"{option} must be from {lowest} to {highest}, not {value:g}")


def parse_window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text)
    if not match or not all(int(side) in _SIDES_PX for side in match.groups()):
        limits = f"{_SIDES_PX[0]} to {_SIDES_PX[-1]}"
        raise InputError(f"--window {text}: give a size such as 1280x800, each side {limits}")
    return int(match[1]), int(match[2])
