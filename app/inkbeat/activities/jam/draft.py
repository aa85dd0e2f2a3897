"""The draft of a jam, which outlives a kill, and the bars that make up its opening."""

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
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.partner.mel import FRAME_MS

log = logging.getLogger(__name__)

DRAFT_NAME = "jam"
_MIN_OPENING_MS = 12_000.0
_MAX_OPENING_SHARE = 0.5
"""Of the booth cut. Within these two limits, an opening is just long enough to retrain on."""
_MAX_END_SHARE = 0.62
_MAX_BAR_MS = 4000.0
# A first strike this early is meant for the bar that follows.
_UPBEAT_MS = 200.0


class JamDraft(BaseModel):
    """The stored state of an unfinished jam. The chart can be written again from this alone."""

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

    def opening(self, song: Song) -> Span:
        """Return the bars to be drummed. They start at the first strike, unless that is late."""
        first_ms = self.strikes[0].time_ms if self.strikes else self.reached_ms
        return opening_of(song.timing, song.booth_cut, first_ms + _UPBEAT_MS, self.delta)


def opening_of(timing: Timing, cut: Span, from_ms: float, delta: int) -> Span:
    """Return whole bars that hold more than `delta` frames, if that leaves the partner enough."""
    cut_ms = cut.end_ms - cut.start_ms
    wanted_ms = max((delta + 1) * FRAME_MS + 1, _MIN_OPENING_MS)
    length_ms = min(wanted_ms, _MAX_OPENING_SHARE * cut_ms)
    lines_ms = [cut.start_ms, *timing.bar_lines(cut.start_ms + 1, cut.end_ms - 1), math.inf]
    from_ms = min(from_ms, cut.start_ms + _MAX_END_SHARE * cut_ms - length_ms)
    start_ms = lines_ms[max(bisect_right(lines_ms, from_ms) - 1, 0)]
    end_ms = start_ms + length_ms
    line_ms = lines_ms[bisect_left(lines_ms, end_ms)]
    return Span(start_ms, line_ms if line_ms - end_ms < _MAX_BAR_MS else end_ms)
