"""Strikes on the drum, and the kinds of input that they come from."""

from typing import Literal, NamedTuple

Source = Literal["keys", "pad", "touch", "air"]
"""A pad is a gamepad or a USB drum, and touch includes the mouse."""
SOURCES: tuple[Source, ...] = ("air", "keys", "pad", "touch")
BOTH_HANDS_MS = 30.0
"""The two hands of a big note land within this."""


class Strike(NamedTuple):
    """One hit on the drum: its time, colour, hand and input."""

    time_ms: float
    """On the song's clock, with the input's latency already taken off."""
    kat: bool
    right: bool = True
    """Which hand. A big note takes both."""
    source: Source = "keys"
