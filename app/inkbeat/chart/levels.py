"""The four difficulty levels of a taiko chart."""

from enum import Enum


class Level(str, Enum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    ONI = "oni"
