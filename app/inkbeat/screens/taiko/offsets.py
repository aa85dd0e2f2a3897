"""How late each kind of input comes, after the sound and after the picture."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from inkbeat.chart.judging.strikes import Source
from inkbeat.screens.stage import Stage

MOST_MS = 500.0
_RECORD = "latency-offsets"


class Offset(BaseModel, frozen=True):
    audio_ms: float = Field(default=0.0, ge=-MOST_MS, le=MOST_MS)
    """How long after a beat on the mixer's clock someone who plays by ear is seen to strike."""
    picture_ms: float = Field(default=0.0, ge=-MOST_MS, le=MOST_MS)
    """How long after a note is drawn on the target someone who plays by eye is seen to strike."""


class Offsets(BaseModel, frozen=True):
    measured: dict[Source, Offset] = {}

    def of(self, source: Source) -> Offset:
        """An input that was never measured shares the speakers and projector of the quickest."""
        quickest = min(self.measured.values(), key=lambda each: each.audio_ms, default=Offset())
        return self.measured.get(source, quickest)


@dataclass
class Habit:
    """One visitor's own lateness, which is forgotten with them."""

    late_ms: float = 0.0


def stored_offsets(stage: Stage) -> Offsets:
    return stage.upkeep.record(_RECORD, Offsets).value or Offsets()


def store_offset(stage: Stage, source: Source, offset: Offset) -> None:
    measured = stored_offsets(stage).measured | {source: offset}
    stage.upkeep.record(_RECORD, Offsets).save(Offsets(measured=measured))


def habit_of(stage: Stage) -> Habit:
    return stage.visit.keep(Habit) if stage.visit else Habit()
