"""The four difficulties."""

from enum import Enum


class Level(str, Enum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    ONI = "oni"
