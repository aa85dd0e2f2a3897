"""The grades of strikes, and the points, combo, accuracy and gauge that they add up to."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

CLEARING_GAUGE = 0.5
_KIAI_FACTOR = 1.2
_DOUBLING_COMBO = 100


class Grade(Enum):
    """How a note was hit or missed, or which bonus a strike earned."""

    GREAT = "great"
    OK = "ok"
    MISS = "miss"
    SECOND_HAND = "second_hand"
    ROLL_TICK = "roll_tick"
    SWELL_HIT = "swell_hit"
    BURST = "burst"


_POINTS = {
    Grade.GREAT: 300,
    Grade.OK: 150,
    Grade.MISS: 0,
    Grade.SECOND_HAND: 300,
    Grade.ROLL_TICK: 50,
    Grade.SWELL_HIT: 20,
    Grade.BURST: 1000,
}


class Verdict(NamedTuple):
    """The judge's grade for one note."""

    note: int
    """Its index among the chart's notes."""
    grade: Grade
    error_ms: float = 0.0
    """How late a great or an ok was."""


@dataclass
class Tally:
    """The running score of one round: points, combo, gauge and the count of each grade."""

    hits: int
    """The chart's dons and kats."""
    hp_drain: float
    points: int = 0
    combo: int = 0
    best_combo: int = 0
    gauge: float = 0.0
    counts: dict[Grade, int] = field(default_factory=lambda: dict.fromkeys(Grade, 0))
    errors_ms: list[float] = field(default_factory=list)

    @property
    def accuracy(self) -> float:
        """From 0 to 1, over the notes so far. An ok counts half."""
        great, ok, miss = (self.counts[grade] for grade in (Grade.GREAT, Grade.OK, Grade.MISS))
        return (great + ok / 2) / (great + ok + miss) if great + ok + miss else 1.0

    @property
    def fills_gauge(self) -> bool:
        return self.gauge >= CLEARING_GAUGE or not self.hits

    def add(self, verdict: Verdict, *, kiai: bool = False) -> None:
        grade, factor = verdict.grade, _KIAI_FACTOR if kiai else 1.0
        self.counts[grade] += 1
        # Greats on half of the notes fill the gauge at HP 0, and on nine in ten at HP 10.
        step = 1 / (max(self.hits, 1) * (0.5 + 0.04 * self.hp_drain))
        if grade is Grade.MISS:
            self.combo = 0
            self.gauge = max(self.gauge - step * (0.5 + 0.05 * self.hp_drain), 0.0)
        elif grade in (Grade.GREAT, Grade.OK):
            factor *= 1 + min(self.combo / _DOUBLING_COMBO, 1)
            self.combo += 1
            self.best_combo = max(self.best_combo, self.combo)
            self.gauge = min(self.gauge + (step if grade is Grade.GREAT else step / 2), 1.0)
            self.errors_ms.append(verdict.error_ms)
        self.points += round(_POINTS[grade] * factor)
