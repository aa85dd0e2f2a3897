"""Settings of the chart partner, and of the study that compares its strategies."""

from typing import Literal

from pydantic import Field, field_validator

from inkbeat.partner.recipe import Recipe, Strategy
from inkbeat.partner.variety import VARIETY
from inkbeat.settings_table import SettingsTable


class PartnerSettings(SettingsTable):
    """The partner that writes charts. `inkbeat tune` finds delta and the three values after it."""

    model: str = ""
    """The path of a model file from `inkbeat train`. Empty means the one that comes with Inkbeat.
    A change takes a restart."""
    variety: float = Field(default=VARIETY, ge=0, le=1)
    """From 0, the likeliest notes, to 1, the boldest."""
    strategy: Strategy = "threshold"
    """When the partner learns from a visitor: "threshold" after every delta frames that they
    chart, "naive" after every change, or "none"."""
    delta: int = Field(default=1024, ge=16, le=100_000)
    """The threshold δ: how many 23 ms frames a visitor charts before each retraining."""
    learning_rate: float = Field(default=2e-4, gt=0, le=1)
    """How far each step of a retraining goes."""
    epochs: int = Field(default=5, ge=1, le=100)
    """How often a retraining goes through the visitor's bars."""
    batch_size: int = Field(default=4, ge=1, le=32)
    """How many phrases of four bars each step of a retraining learns from."""

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.learning_rate, self.epochs, self.batch_size)


class ChartStudySettings(SettingsTable):
    """A user study: two charts, each with a partner that learns in another way."""

    enabled: bool = False
    """Lead every visitor of the booth through both charts and four questions, and log them."""
    songs: tuple[str, str] = ("", "")
    """The titles of the two songs. An empty title takes the first song that is still free."""
    strategies: tuple[Strategy, Strategy] = ("threshold", "naive")
    """The two ways of learning to compare: "threshold", "naive" or "none"."""
    level: Literal["easy", "normal", "hard", "oni"] = "hard"
    """The difficulty that the participants write."""

    @field_validator("songs", "strategies")
    @classmethod
    def _differ(cls, pair: tuple[str, str]) -> tuple[str, str]:
        if pair[0] and pair[0] == pair[1]:
            raise ValueError("the two must differ")
        return pair
