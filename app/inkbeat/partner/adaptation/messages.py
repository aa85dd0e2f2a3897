"""What the app and the retraining worker send each other."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from inkbeat.partner.adaptation.recipe import Recipe
from inkbeat.partner.adaptation.training_data import TrainingData

Weights = dict[str, np.ndarray]


class RetrainingStatus(Enum):
    LEARNT = "learnt"
    """The only verdict that brings new weights."""
    NO_BETTER = "no better"
    TOO_LITTLE = "too little"
    FAILED = "failed"


class RetrainingOutcome(NamedTuple):
    status: RetrainingStatus
    gain: float = 0.0
    """The share by which the loss on the visitor's held-out bars fell below the old weights'."""


class RetrainingRequest(NamedTuple):
    teachings: tuple[TrainingData, ...]
    """The latest comes last."""
    recipe: Recipe
    rival: Weights
    """The `trial` of the weights in use, which the new ones must beat. Empty for the base model."""


class RetrainingReply(NamedTuple):
    outcome: RetrainingOutcome
    weights: Weights
    """Empty if the old weights are to stay."""
    trial: Weights
    """The same, learnt without the held-out bars."""
