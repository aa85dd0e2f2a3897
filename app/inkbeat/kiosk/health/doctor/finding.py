"""The result of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One line of the doctor's output: what was checked, the result, and what to do about it."""

    name: str
    result: Literal["ok", "note", "FAIL"]
    """A note is something to know; the installation works all the same."""
    text: str
    remedy: str = ""
