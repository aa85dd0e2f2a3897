"""The latency offsets of each input: measuring them by tapping along, and storing them."""

from typing import Literal

from pydantic import BaseModel, Field

from inkbeat.chart.judging.lateness import Lateness, errors_from_beat
from inkbeat.chart.judging.strikes import Source, Strike
from inkbeat.kiosk.store.records import Records
from inkbeat.scalars import clamp

BEAT_MS = 500.0
TAPS = 32
_WARM_UP_TAPS = 4
_MAX_SPREAD_MS = 55.0
_MAX_OFFSET_MS = 500.0
_RECORD = "latency-offsets"

LatencyStep = Literal["listen", "watch", "saved"]


class LatencyOffset(BaseModel, frozen=True):
    """How late one input's strikes arrive, after the sound and after the picture."""

    audio_ms: float = Field(default=0.0, ge=-_MAX_OFFSET_MS, le=_MAX_OFFSET_MS)
    """How long after a beat on the mixer's clock someone who plays by ear is seen to strike."""
    picture_ms: float = Field(default=0.0, ge=-_MAX_OFFSET_MS, le=_MAX_OFFSET_MS)
    """How long after a note is drawn on the target someone who plays by eye is seen to strike."""


class LatencyOffsets(BaseModel, frozen=True):
    """The stored offsets of the inputs that have been measured."""

    measured: dict[Source, LatencyOffset] = {}

    def of(self, source: Source) -> LatencyOffset:
        """An input that was never measured shares the speakers and projector of the quickest."""
        quickest = min(self.measured.values(), key=lambda each: each.audio_ms, default=None)
        return self.measured.get(source) or quickest or LatencyOffset()


def stored_offsets(records: Records) -> LatencyOffsets:
    return records.get(_RECORD, LatencyOffsets).value or LatencyOffsets()


def store_offset(records: Records, source: Source, offset: LatencyOffset) -> None:
    measured = stored_offsets(records).measured | {source: offset}
    records.get(_RECORD, LatencyOffsets).save(LatencyOffsets(measured=measured))


class LatencyMeasurement:
    """Measures and stores the offsets of whichever input is tapped: by ear, and then by eye.

    In each step, a beat of `BEAT_MS` starts at song time 0.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        self.source: Source | None = None
        self._audio_ms: float | None = None
        self.begin("listen")

    @property
    def taps_counted(self) -> int:
        return max(len(self._taps_ms) - _WARM_UP_TAPS, 0)

    def begin(self, step: LatencyStep, *, was_uneven: bool = False) -> None:
        self.step, self.was_uneven = step, was_uneven
        self._taps_ms: list[float] = []
        if step == "listen":
            self.source = self._audio_ms = None

    def skip_listening(self) -> None:
        """For a venue without sound. The picture's offset then stands for both."""
        self.source = None
        self.begin("watch")

    def tap(self, strikes: list[Strike]) -> bool:
        """Take a frame's strikes, and return whether a step has begun, or begun again."""
        for strike in strikes:
            if strike.time_ms < -BEAT_MS / 2:
                continue
            if self.source not in (None, strike.source):
                # Both steps must come from one input.
                if self.step == "watch":
                    self.begin("listen")
                    return True
                self._taps_ms = []
            self.source = strike.source
            if not self._taps_ms or strike.time_ms - self._taps_ms[-1] > BEAT_MS / 3:
                self._taps_ms.append(strike.time_ms)
        if is_complete := self.taps_counted >= TAPS:
            self._finish_step()
        return is_complete

    def _finish_step(self) -> None:
        lateness = Lateness.of(errors_from_beat(self._taps_ms[_WARM_UP_TAPS:], BEAT_MS))
        late_ms = round(clamp(lateness.median_ms, -_MAX_OFFSET_MS, _MAX_OFFSET_MS), 1)
        if lateness.spread_ms > _MAX_SPREAD_MS or not self.source:
            self.begin(self.step, was_uneven=True)
        elif self.step == "listen":
            self._audio_ms = late_ms
            self.begin("watch")
        else:
            audio_ms = late_ms if self._audio_ms is None else self._audio_ms
            offset = LatencyOffset(audio_ms=audio_ms, picture_ms=late_ms)
            store_offset(self._records, self.source, offset)
            self.begin("saved")
