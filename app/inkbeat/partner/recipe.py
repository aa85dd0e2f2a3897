"""The strategy and the hyperparameters of retraining."""

from typing import Literal, NamedTuple

Strategy = Literal["threshold", "naive", "none"]


class Recipe(NamedTuple):
    """The hyperparameters of one retraining."""

    learning_rate: float
    epochs: int
    batch_size: int
