"""Hit windows: how far from its note a strike may land."""

import math
from typing import NamedTuple


class Windows(NamedTuple):
    """The hit windows. Each reaches this far before and after the note, and includes its edge."""

    great_ms: float
    ok_ms: float
    miss_ms: float

    def widened(self, leniency: float) -> "Windows":
        """Return the windows for the air, where a strike that is too early costs nothing."""
        return Windows(leniency * self.great_ms, leniency * self.ok_ms, leniency * self.ok_ms)


# osu!taiko's, at overall difficulty 0, 5 and 10.
_ANCHORS_MS = ((50, 35, 20), (120, 80, 50), (135, 95, 70))


def windows_at(overall_difficulty: float) -> Windows:
    away = (overall_difficulty - 5) / 5
    widths_ms = (
        middle + (hard - middle if away > 0 else middle - easy) * away
        for easy, middle, hard in _ANCHORS_MS
    )
    return Windows(*(math.floor(round(width_ms, 6)) - 0.5 for width_ms in widths_ms))
