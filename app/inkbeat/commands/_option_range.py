"""Refusing a numeric option that is out of range."""

from inkbeat.errors import InputError


def check_range(option: str, value: float | None, lowest: float, highest: float) -> None:

    if value is not None and not lowest <= value <= highest:
        raise InputError(f"{option} must be from {lowest} to {highest}, not {value:g}")
