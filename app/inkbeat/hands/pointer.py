"""The pointer, which hands, the mouse and touch all become."""

from typing import NamedTuple


class Pointer(NamedTuple):
    """One sample of a hand, a mouse or a touch: its position on the picture and its pen."""

    id: int
    """Stable through short dropouts, and new after a real absence. A mouse's is negative."""
    x: float
    """0 to 1 over the whole picture, from the left."""
    y: float
    """0 to 1 over the whole picture, from the top."""
    depth: float
    """0 near the visitor to 1 behind the sensor."""
    pen_down: bool
    edge: float
    """0 to 1 as the hand nears the limit of the sensor's range."""
    time_s: float
    is_hand: bool
