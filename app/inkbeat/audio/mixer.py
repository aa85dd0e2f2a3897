"""The display process's interface to the sound and the song clock."""

import contextlib
import math
import pickle
import socket
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from pathlib import Path

from inkbeat.audio.playback.clock import SongClock
from inkbeat.audio.playback.messages import (
    CUES_PER_PACKET,
    DECLICK_MS,
    MixerCommand,
    MixerReport,
    MixerStatus,
    OutputCommand,
    PlainCue,
    PlayCommand,
    ScheduleCommand,
    SoundCommand,
    StopCommand,
    VolumeCommand,
)
from inkbeat.audio.playback.song_player import open_song
from inkbeat.audio.playback.supervisor import MixerSupervisor
from inkbeat.audio.settings import AudioSettings
from inkbeat.audio.sounds import Cue, Sound

__all__ = ["Cue", "Mixer", "Sound"]

HEAD_START_S = 0.03
"""The time that a command gets to reach the mixer, so that a song's first sample is heard."""
MAX_GAIN = 2.0
_NAMES: dict[str, str] = {sound: sound.value for sound in Sound}


class Mixer:
    """Plays one song at a time with short sounds over it. No method ever waits.

    This object holds all the playback state, and the mixer process only follows it. So the clock
    runs the same with no sound card or a dead process, and sound resumes where the clock is.
    """

    def __init__(
        self,
        settings: AudioSettings,
        *,
        clock: Callable[[], float] = time.monotonic,
        silent: bool = False,
    ) -> None:
        """A `silent` mixer starts no process, so it can run on a simulated `clock`."""
        self._now, self._silent = clock, silent
        self._settings = settings
        self._volume = settings.volume
        self._clock: SongClock | None = None
        self._serial = 0
        self._cues: list[PlainCue] = []
        self._connection: socket.socket | None = None
        self._unsent: deque[bytes] = deque()
        self._supervisor = MixerSupervisor()
        if silent:
            self._supervisor.report = MixerReport(MixerStatus(None))
        else:
            self._supervisor.start()
        self._close = weakref.finalize(self, self._supervisor.close)

    def play(
        self,
        cache_path: Path | str | None,
        from_ms: float = 0.0,
        until_ms: float | None = None,
        *,
        rate: float = 1.0,
        fade_ms: float = DECLICK_MS,
        loop: bool = False,
    ) -> None:
        """Start a song, and clear the schedule.

        `cache_path` is a .npy file of int16, shape (frames, 2), at 48 kHz; None runs the clock
        and the schedule alone. Times outside the song are silent, so `from_ms` may be negative.
        The clock stops at `until_ms`, which defaults to the song's end. `fade_ms` is the fade at
        both ends. A `rate` below 1 slows the song and lowers its pitch, like a tape.
        """
        if not (math.isfinite(from_ms + (until_ms or 0) + fade_ms + rate) and rate > 0):
            raise ValueError("times must be finite, and the rate above 0")
        path = None if cache_path is None else str(Path(cache_path).absolute())
        self.stop()
        # Opening the file could wait on a disk, so it is left to the mixer process if there is one.
        length_ms = open_song(path).length_ms if self._silent else math.inf
        self._serial += 1
        start_s = self._now() + self._supervisor.report.latency_s + HEAD_START_S
        command = PlayCommand(self._serial, start_s, path, from_ms, until_ms, rate, fade_ms, loop)
        self._clock = SongClock(command, length_ms)
        self._send(command)

    def stop(self, fade_ms: float = 40.0) -> None:
        """Fade the song out and clear the schedule. The clock keeps its last time."""
        if self._clock and self._clock.stopped_s == math.inf:
            self._clock.stopped_s = self._now()
            self._send(StopCommand(fade_ms))
        self.schedule(())

    @property
    def playing(self) -> bool:
        """False when stopped or at the end."""
        return self._clock is not None and self._clock.running(self._now())

    def time_ms(self, at_s: float | None = None) -> float:
        """Return the song time that is heard at a `time.monotonic()` instant, by default now.

        It runs backwards only on `play` and at the end of a loop.
        """
        if self._clock is None:
            return 0.0
        return self._clock.time_ms(self._now() if at_s is None else at_s)

    def play_sound(self, sound: Sound | str, gain: float = 1.0) -> None:
        """Play a sound now. One that cannot be played now is dropped, never played late."""
        packet = pickle.dumps(SoundCommand(Sound(sound), _bounded(gain, MAX_GAIN), self._now()))
        self._send()
        if connection := self._connection:
            with contextlib.suppress(OSError):
                connection.send(packet, socket.MSG_NOSIGNAL)

    def schedule(self, cues: Iterable[Cue]) -> None:
        """Replace the sounds that play at song times, each on its exact sample.

        Call it after `play`. The schedule repeats with a loop.
        """
        plain = [
            (float(time_ms), _NAMES[sound], 1.0 if gain == 1 else _bounded(gain, MAX_GAIN))
            for time_ms, sound, gain in cues
            if math.isfinite(time_ms)
        ]
        self._cues = sorted(plain, key=itemgetter(0))
        self._send(*self._cue_packets())

    def set_volume(self, volume: float) -> None:
        """From 0 to 1. At 0 with no song playing, the mixer closes the output and goes idle."""
        if _bounded(volume, 1.0) != self._volume:
            self._volume = _bounded(volume, 1.0)
            self._send(self._volume_command())

    def configure(self, settings: AudioSettings) -> None:
        """Apply changed settings, the volume and the output among them, while playing."""
        self._settings, self._volume = settings, settings.volume
        self._send(self._volume_command(), OutputCommand(settings.output, settings.buffer_ms))

    def poll(self) -> None:
        """Call once a frame: corrects the clock, and tells a restarted mixer where to go on."""
        report, clock, now_s = self._supervisor.report, self._clock, self._now()
        if clock and report.serial == self._serial and clock.stopped_s == math.inf:
            clock.set_length(report.length_ms, now_s)
            clock.correct(report.start_s, now_s)
        self._send()

    @property
    def status(self) -> MixerStatus:
        return self._supervisor.report.status

    @property
    def underruns(self) -> int:
        """Gaps in the sound since this mixer was made."""
        return self._supervisor.report.underruns

    @property
    def pid(self) -> int | None:
        return self._supervisor.pid

    def close(self) -> None:
        self._close()

    def _volume_command(self) -> VolumeCommand:
        settings = self._settings
        return VolumeCommand(
            self._volume, settings.song_volume, settings.drum_volume, settings.interface_volume
        )

    def _cue_packets(self) -> Iterator[ScheduleCommand]:
        for first in range(0, len(self._cues) + 1, CUES_PER_PACKET):
            beyond = first + CUES_PER_PACKET
            yield ScheduleCommand(self._cues[first:beyond], last=beyond > len(self._cues))

    def _whole_state(self) -> Iterator[MixerCommand]:
        yield self._volume_command()
        yield OutputCommand(self._settings.output, self._settings.buffer_ms)
        yield from self._cue_packets()
        if self._clock and self.playing:
            yield self._clock.command

    def _send(self, *commands: MixerCommand) -> None:
        connection = self._supervisor.connection
        if connection is not self._connection:
            self._connection, commands = connection, tuple(self._whole_state())
            self._unsent.clear()
        if connection is None:
            return
        self._unsent.extend(pickle.dumps(command) for command in commands)
        # A full socket is tried again on the next poll, and a broken one is about to be replaced.
        with contextlib.suppress(OSError):
            while self._unsent:
                connection.send(self._unsent[0], socket.MSG_NOSIGNAL)
                self._unsent.popleft()


def _bounded(value: float, high: float) -> float:
    return min(float(value), high) if value > 0 else 0.0
