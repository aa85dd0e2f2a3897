"""A time-lapse: a painting drawn again on the screen, dab by dab."""

import math

from inkbeat.canvas.painting import Dab, Painting
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.sheet_view import SheetView

MAX_DABS_PER_S = 150
MIN_DABS_PER_S = 4.0


class TimeLapse:
    """Adds a painting's dabs to a sheet view in their order, at a steady rate."""

    def __init__(
        self,
        painting: Painting,
        start_s: float,
        *,
        dabs_per_s: float,
        within_s: tuple[float, float],
    ) -> None:
        """Play at `dabs_per_s`, or as near that as gives a duration inside `within_s`."""
        self.dabs = painting.dabs()
        if len(self.dabs) > MAX_DABS_PER_S * within_s[1]:
            self.dabs = list(painting.visible().values())
        duration_s = clamp(len(self.dabs) / dabs_per_s, *within_s)
        self.dabs_per_s = max(len(self.dabs) / duration_s, MIN_DABS_PER_S)
        self.start_s, self.end_s = start_s, start_s + len(self.dabs) / self.dabs_per_s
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
        self.start_s -= self.played / self.dabs_per_s
        self.end_s -= self.played / self.dabs_per_s

    def advance(self, view: SheetView, now_s: float) -> list[Dab]:
        """Put the dabs that are due on the sheet, and return them."""
        due = clamp(
            math.ceil((now_s - self.start_s) * self.dabs_per_s), self.played, len(self.dabs)
        )
        fresh, self.played = self.dabs[self.played : due], due
        for dab in fresh:
            view.add(dab, now_s)
        return fresh
