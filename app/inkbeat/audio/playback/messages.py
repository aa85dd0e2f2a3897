"""What the display and the mixer process tell each other, one pickled packet a message."""

import math
from typing import NamedTuple

from inkbeat.audio.sounds import Sound

PACKET_BYTES = 65_536
CUES_PER_PACKET = 1000
DECLICK_MS = 5.0

PlainCue = tuple[float, str, float]
"""Time, sound and gain. Plain values pickle many times faster than a `Cue`."""


class PlaybackRange(NamedTuple):
    """The stretch of a song that was asked for. With no path, only the clock and cues run."""

    path: str | None
    from_ms: float
    until_ms: float | None
    rate: float
    fade_ms: float
    loop: bool

    def end_ms(self, length_ms: float) -> float:
        return max(length_ms if self.until_ms is None else self.until_ms, self.from_ms)

    def lap_ms(self, length_ms: float) -> float:
        """Return the time after which it repeats, or infinity."""
        span_ms = self.end_ms(length_ms) - self.from_ms
        return span_ms if self.loop and span_ms >= 2 * DECLICK_MS else math.inf


class PlayCommand(NamedTuple):
    """Play on so that song time `at_ms` is heard at the monotonic instant `start_s`."""

    serial: int
    passage: PlaybackRange
    at_ms: float
    start_s: float


class StopCommand(NamedTuple):
    fade_ms: float


class ScheduleCommand(NamedTuple):
    """A packet of a schedule. The schedule takes the old one's place with its last packet."""

    cues: list[PlainCue]
    last: bool


class SoundCommand(NamedTuple):
    sound: Sound
    gain: float
    sent_s: float


class VolumeCommand(NamedTuple):
    volume: float
    song: float
    drums: float
    interface: float


class OutputCommand(NamedTuple):
    output: str
    buffer_ms: int


class MixerStatus(NamedTuple):
    device: str | None
    """The output's name, or None while there is none and play goes on silently."""
    problem: str | None = None
    """Why there is no output, or why the song cannot be heard, in words for staff."""
    starting: bool = False
    """The mixer has not looked for its output yet, so silence is no fault."""


STARTING = MixerStatus(None, "the sound is starting", starting=True)


class MixerReport(NamedTuple):
    """The mixer's heartbeat."""

    status: MixerStatus = STARTING
    underruns: int = 0
    latency_s: float = 0.0
    serial: int = -1
    """The run that the next two fields describe."""
    start_s: float = 0.0
    """The run's start as the sound card's sample clock has it now."""
    length_ms: float = math.inf
    needs_restart: bool = False
    """The process asks to be replaced, which is no fault."""


MixerCommand = (
    PlayCommand | StopCommand | ScheduleCommand | SoundCommand | VolumeCommand | OutputCommand
)
