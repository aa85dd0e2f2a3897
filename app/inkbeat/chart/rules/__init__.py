"""The ranking criteria: checking a chart, mending generated notes, and star ratings."""

from inkbeat.chart.criteria import (
    CRITERIA,
    hp_drain,
    overall_difficulty,
    smallest_gap_beats,
    swell_hits,
)
from inkbeat.chart.rules.checking import Violation, violations
from inkbeat.chart.rules.mending import mend
from inkbeat.chart.rules.stars import star_rating

__all__ = [
    "CRITERIA",
    "Violation",
    "hp_drain",
    "mend",
    "overall_difficulty",
    "smallest_gap_beats",
    "star_rating",
    "swell_hits",
    "violations",
]
