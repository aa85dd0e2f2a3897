"""What the app and the retraining worker send each other."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from inkbeat.partner.adaptation.recipe import Recipe
from inkbeat.partner.adaptation.teaching import Teaching

Weights = dict[str, np.ndarray]


class Verdict(Enum):
    LEARNT = "learnt"
    """The only verdict that brings new weights."""
    NO_BETTER = "no better"
    TOO_LITTLE = "too little"
    FAILED = "failed"


class Outcome(NamedTuple):
    verdict: Verdict
    gain: float = 0.0
    """The share by which the loss on the visitor's held-out bars fell below the old weights'."""


class Request(NamedTuple):
    teachings: tuple[Teaching, ...]
    """The latest comes last."""
    recipe: Recipe
    rival: Weights
    """The `trial` of the weights in use, which the new ones must beat. Empty for the base model."""


class Reply(NamedTuple):
    outcome: Outcome
    weights: Weights
    """Empty if the old weights are to stay."""
    trial: Weights
    """The same, learnt without the held-out bars."""
