"""Settings of the chart study, which runs in the editor."""

from typing import Literal

from pydantic import field_validator

from inkbeat.settings_table import SettingsTable

Strategy = Literal["threshold", "naive", "none"]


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
