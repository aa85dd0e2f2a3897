"""The song clock as the display reads it: a timer that the sound card's sample clock steers."""

import math

from inkbeat.audio.playback.messages import PlayCommand

SLEW = 0.05
"""A correction bends the clock's speed by at most this share, so it never runs backwards."""


class SongClock:
    """The song time of one run, as a continuous function of monotonic time."""

    def __init__(self, run: PlayCommand, length_ms: float = math.inf) -> None:
        self._run = run
        self.length_ms = length_ms
        self.halted_s = math.inf
        self._start_s = self._aim_s = self._steered_s = run.start_s

    @property
    def run(self) -> PlayCommand:
        """The run with every correction so far, from which a new mixer process can go on."""
        return self._run._replace(start_s=self._aim_s)

    def steer(self, start_s: float, now_s: float) -> None:
        """From `now_s` on, ease toward a run that started at `start_s`."""
        self._start_s = self._start_at(now_s)
        self._aim_s, self._steered_s = start_s, now_s

    def learn_length(self, length_ms: float, now_s: float) -> None:
        """Take the song's length. If the clock has already passed it, the song ends here."""
        if self.length_ms == math.inf:
            passed_ms = -math.inf if self._run.passage.loop else self.time_ms(now_s)
            self.length_ms = max(length_ms, passed_ms)

    def time_ms(self, at_s: float) -> float:
        passage = self._run.passage
        elapsed_s = min(at_s, self.halted_s) - self._start_at(min(at_s, self.halted_s))
        time_ms = self._run.at_ms + 1000 * passage.rate * max(elapsed_s, 0.0)
        lap_ms = passage.lap_ms(self.length_ms)
        if lap_ms < math.inf and time_ms > passage.from_ms:
            return passage.from_ms + (time_ms - passage.from_ms) % lap_ms
        return min(time_ms, passage.end_ms(self.length_ms))

    def running(self, at_s: float) -> bool:
        end_ms = self._run.passage.end_ms(self.length_ms)
        return self.halted_s == math.inf and self.time_ms(at_s) < end_ms

    def _start_at(self, at_s: float) -> float:
        reach_s = SLEW * max(at_s - self._steered_s, 0.0)
        return self._start_s + min(max(self._aim_s - self._start_s, -reach_s), reach_s)
