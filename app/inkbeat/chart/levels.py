"""The four difficulty levels of a taiko chart."""

from enum import Enum


class Level(str, Enum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    ONI = "oni"

    @property
    def rank(self) -> int:
        """From 0 for Easy to 3 for Oni."""
        return list(Level).index(self)
