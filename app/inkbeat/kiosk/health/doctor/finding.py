"""The result of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    name: str
    result: Literal["ok", "note", "FAIL"]
    """A note is something to know; the installation works all the same."""
    text: str
    remedy: str = ""
