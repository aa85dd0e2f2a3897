"""How late each kind of input comes, after the sound and after the picture."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from inkbeat.chart.judging.strikes import Source
from inkbeat.kiosk.store.records import Records

MOST_MS = 500.0
_RECORD = "latency-offsets"


class LatencyOffset(BaseModel, frozen=True):
    audio_ms: float = Field(default=0.0, ge=-MOST_MS, le=MOST_MS)
    """How long after a beat on the mixer's clock someone who plays by ear is seen to strike."""
    picture_ms: float = Field(default=0.0, ge=-MOST_MS, le=MOST_MS)
    """How long after a note is drawn on the target someone who plays by eye is seen to strike."""


class LatencyOffsets(BaseModel, frozen=True):
    measured: dict[Source, LatencyOffset] = {}

    def of(self, source: Source) -> LatencyOffset:
        """An input that was never measured shares the speakers and projector of the quickest."""
        quickest = min(
            self.measured.values(), key=lambda each: each.audio_ms, default=LatencyOffset()
        )
        return self.measured.get(source, quickest)


@dataclass
class VisitorLateness:
    """One visitor's own lateness, which is forgotten with them."""

    late_ms: float = 0.0


def stored_offsets(records: Records) -> LatencyOffsets:
    return records.get(_RECORD, LatencyOffsets).value or LatencyOffsets()


def store_offset(records: Records, source: Source, offset: LatencyOffset) -> None:
    measured = stored_offsets(records).measured | {source: offset}
    records.get(_RECORD, LatencyOffsets).save(LatencyOffsets(measured=measured))
