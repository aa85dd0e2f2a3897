"""A painting drawing itself again."""

import math

from inkbeat.canvas.painting import Dab, Painting
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.sheet_view import SheetView

MOST_DABS_A_SECOND = 150
SLOWEST_PACE = 4.0


class TimeLapse:
    def __init__(
        self, painting: Painting, start_s: float, *, pace: float, within_s: tuple[float, float]
    ) -> None:
        """Play `pace` dabs a second, or as near that as ends within the least and most time."""
        self.dabs = painting.dabs()
        if len(self.dabs) > MOST_DABS_A_SECOND * within_s[1]:
            self.dabs = list(painting.visible().values())
        self.pace = max(len(self.dabs) / clamp(len(self.dabs) / pace, *within_s), SLOWEST_PACE)
        self.start_s, self.end_s = start_s, start_s + len(self.dabs) / self.pace
        self.played = 0

    @property
    def latest(self) -> Dab | None:
        return self.dabs[self.played - 1] if self.played else None

    @property
    def coming(self) -> Dab | None:
        return self.dabs[self.played] if self.played < len(self.dabs) else None

    def skip(self, share: float) -> None:
        """Count the first part of the painting as played already."""
        self.played = int(share * len(self.dabs))
        self.start_s -= self.played / self.pace
        self.end_s -= self.played / self.pace

    def advance(self, sheet: SheetView, now_s: float) -> list[Dab]:
        """Put the dabs that are due on the sheet, and return them."""
        due = min(max(math.ceil((now_s - self.start_s) * self.pace), self.played), len(self.dabs))
        fresh, self.played = self.dabs[self.played : due], due
        for dab in fresh:
            sheet.add(dab, now_s)
        return fresh
