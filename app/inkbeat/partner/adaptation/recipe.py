"""The choices that govern retraining."""

from typing import Literal, NamedTuple

Strategy = Literal["threshold", "naive", "none"]


class Recipe(NamedTuple):
    learning_rate: float
    epochs: int
    batch_size: int
