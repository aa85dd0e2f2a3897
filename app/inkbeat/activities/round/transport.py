"""The rules for running a song for a drummer: the count-in, pausing and resuming."""

import math
from typing import NamedTuple

from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing

COUNTS = 4
_MIN_COUNT_MS = 380.0
_PAUSE_WITHOUT_HANDS_S = 0.8
# Strikes in the air are recognised a little after they land.
_REPORTED_WITHIN_MS = 80.0
_EARLY_MS = 250.0
_DOUBLE_STRIKE_S = 0.9


class CountIn(NamedTuple):
    """The song times of the counts that lead up to a start, and the time between two."""

    times_ms: list[float]
    gap_ms: float

    @classmethod
    def before(cls, start_ms: float, timing: Timing) -> "CountIn":
        """Count beats, doubled or halved to a pace that is easy to follow."""
        gap_ms = timing.tempo_at(start_ms).beat_ms
        gap_ms *= 2.0 ** math.ceil(math.log2(_MIN_COUNT_MS / gap_ms))
        beat_ms = timing.snap(start_ms, 1)
        beat_ms = beat_ms if abs(beat_ms - start_ms) < gap_ms else start_ms
        return cls([beat_ms - gap_ms * left for left in range(COUNTS, 0, -1)], gap_ms)


class TransportState:
    """Whether a span of a song is paused, how far it has been drummed, and which strikes count.

    Hands in the air pause it by leaving, and two strikes in a row resume it.
    """

    def __init__(
        self, timing: Timing, span: Span, now_s: float, *, in_air: bool, unattended: bool = False
    ) -> None:
        """An `unattended` one is not paused by a hand that leaves without ever having struck."""
        self._timing, self.span, self._unattended = timing, span, unattended
        self.settled_ms = span.start_ms - _EARLY_MS
        """No more strikes will come from before this. It waits while the hands are away."""
        self.paused_s = self._struck_s = -math.inf
        self.resume()
        # A visitor who drums in the air may have walked off already, during the lesson.
        self._hands_seen_s = now_s if in_air and not unattended else None

    def pause(self, now_s: float) -> None:
        self.is_paused, self.paused_s = True, now_s

    def resume(self) -> None:
        """Count in to where the drummer left off."""
        self.count_in = CountIn.before(max(self.settled_ms, self.span.start_ms), self._timing)
        self._counted_from_ms = self.settled_ms
        self.is_paused, self._hands_seen_s = False, None

    def update(
        self, strikes: list[Strike], now_s: float, song_ms: float, *, sees_hands: bool, in_air: bool
    ) -> list[Strike]:
        """Take a frame's strikes, and return those that count. It may pause or resume.

        `in_air` is false while the latest strike came from another input, which needs no hands.
        """
        if self.is_paused:
            self._resume_on_double_strike(strikes, now_s)
            return []
        if not in_air:
            self._hands_seen_s = None
        elif sees_hands and (not self._unattended or strikes or self._hands_seen_s is not None):
            self._hands_seen_s = now_s
        if self._hands_seen_s is None or self._hands_seen_s == now_s:
            self.settled_ms = max(self.settled_ms, song_ms - _REPORTED_WITHIN_MS)
        elif (
            now_s - self._hands_seen_s > _PAUSE_WITHOUT_HANDS_S
            and self.settled_ms < self.span.end_ms
        ):
            self.pause(now_s)
        # A strike that is reported late still counts, but not one made during a count-in.
        return [each for each in strikes if each.time_ms >= self._counted_from_ms]

    def _resume_on_double_strike(self, strikes: list[Strike], now_s: float) -> None:
        """One strike is not enough, since a hand on its way to a button may make one."""
        if strikes and now_s - self.paused_s > _DOUBLE_STRIKE_S / 2:
            if 0.1 < now_s - self._struck_s < _DOUBLE_STRIKE_S:
                self.resume()
            self._struck_s = now_s
