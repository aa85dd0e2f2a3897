"""The song clock that the display reads: a timer corrected by the sound card's sample clock.

It never jumps: after a gap in the sound, the song skips to it. With no output, it is a plain timer.
"""

import math

from inkbeat.audio.playback.messages import PlayCommand
from inkbeat.scalars import clamp

MAX_SLEW = 0.05
"""A correction changes the clock's speed by at most this share, so it never runs backwards."""


class SongClock:
    """The song time after one `PlayCommand`, as a continuous function of monotonic time."""

    def __init__(self, command: PlayCommand, length_ms: float = math.inf) -> None:
        self._command = command
        self.length_ms = length_ms
        self.stopped_s = math.inf
        self._start_s = self._target_s = self._corrected_s = command.start_s

    @property
    def command(self) -> PlayCommand:
        """The command with every correction so far, from which a new mixer process can go on."""
        return self._command._replace(start_s=self._target_s)

    def correct(self, start_s: float, now_s: float) -> None:
        """From `now_s` on, slew toward a playback that started at `start_s`."""
        self._start_s = self._start_at(now_s)
        self._target_s, self._corrected_s = start_s, now_s

    def set_length(self, length_ms: float, now_s: float) -> None:
        """Set the song's length. If the clock has already passed it, the song ends here."""
        if self.length_ms == math.inf:
            passed_ms = -math.inf if self._command.loop else self.time_ms(now_s)
            self.length_ms = max(length_ms, passed_ms)

    def time_ms(self, at_s: float) -> float:
        command, at_s = self._command, min(at_s, self.stopped_s)
        played_ms = 1000 * command.rate * max(at_s - self._start_at(at_s), 0.0)
        time_ms = command.from_ms + played_ms % command.loop_ms(self.length_ms)
        return min(time_ms, command.end_ms(self.length_ms))

    def running(self, at_s: float) -> bool:
        end_ms = self._command.end_ms(self.length_ms)
        return self.stopped_s == math.inf and self.time_ms(at_s) < end_ms

    def _start_at(self, at_s: float) -> float:
        max_shift_s = MAX_SLEW * max(at_s - self._corrected_s, 0.0)
        return self._start_s + clamp(self._target_s - self._start_s, -max_shift_s, max_shift_s)
