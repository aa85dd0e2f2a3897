"""One jam: what has been drummed, which bars count, and the draft that outlives a kill."""

import logging
import math
import random
from bisect import bisect_left, bisect_right
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.store import Store
from inkbeat.partner.mel import FRAME_MS

log = logging.getLogger(__name__)

DRAFT_NAME = "jam"
_SHORTEST_OPENING_MS = 12_000.0
_LARGEST_OPENING_SHARE = 0.5
_LATEST_END_SHARE = 0.62
_LONGEST_BAR_MS = 4000.0
# A first strike this early is meant for the bar that follows.
_UPBEAT_MS = 200.0


class JamDraft(BaseModel):
    """All else follows from this, so it is the whole draft."""

    version: Literal[1] = 1
    song_id: str
    level: Level
    delta: int
    reached_ms: float
    """How far into the song the drumming has come."""
    strikes: list[Strike] = []
    seed: int = Field(default_factory=lambda: random.getrandbits(32))

    @classmethod
    def load(cls, store: Store) -> "JamDraft | None":
        saved = store.drafts.load(DRAFT_NAME)
        try:
            return cls.model_validate_json(saved.data) if saved else None
        except ValidationError:
            log.warning("An unfinished jam was damaged, and is left out.")
            return None

    def save(self, store: Store) -> None:
        store.drafts.save(DRAFT_NAME, self.model_dump_json().encode())

    def opening(self, timing: Timing, cut: Span) -> Span:
        """Return the bars to be drummed. They wait a while for the first strike."""
        first_ms = self.strikes[0].time_ms if self.strikes else self.reached_ms
        return opening_of(timing, cut, first_ms + _UPBEAT_MS, self.delta)


def opening_of(timing: Timing, cut: Span, from_ms: float, delta: int) -> Span:
    """Return whole bars that hold more than `delta` frames, if that leaves the partner enough."""
    cut_ms = cut.end_ms - cut.start_ms
    wanted_ms = max((delta + 1) * FRAME_MS + 1, _SHORTEST_OPENING_MS)
    length_ms = min(wanted_ms, _LARGEST_OPENING_SHARE * cut_ms)
    lines_ms = [cut.start_ms, *timing.bar_lines(cut.start_ms + 1, cut.end_ms - 1), math.inf]
    from_ms = min(from_ms, cut.start_ms + _LATEST_END_SHARE * cut_ms - length_ms)
    start_ms = lines_ms[max(bisect_right(lines_ms, from_ms) - 1, 0)]
    end_ms = start_ms + length_ms
    line_ms = lines_ms[bisect_left(lines_ms, end_ms)]
    return Span(start_ms, line_ms if line_ms - end_ms < _LONGEST_BAR_MS else end_ms)
