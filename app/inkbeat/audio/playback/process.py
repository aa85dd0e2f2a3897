"""The mixer process. Its standard input is the line to the display."""

import contextlib
import ctypes
import gc
import os
import pickle
import select
import signal
import socket
import sys
import threading
import time
import traceback
from collections import deque

from inkbeat.audio.playback.messages import (
    DECLICK_MS,
    PACKET_BYTES,
    MixerCommand,
    MixerReport,
    OutputCommand,
    PlainCue,
    PlayCommand,
    ScheduleCommand,
    SoundCommand,
    StopCommand,
    VolumeCommand,
)
from inkbeat.audio.playback.mix import Mix
from inkbeat.audio.playback.output_connection import OutputConnection, raise_priority
from inkbeat.audio.playback.song_player import SongPlayer, open_song
from inkbeat.audio.synth.effects import make_sounds

BUSY_TICK_S = 0.05
TENDING_TICK_S = 0.2
RESTING_TICK_S = 0.5
DRIVER_LIMIT_S = 15.0
PR_SET_PDEATHSIG = 1


class MixerProcess:
    """Carries out the display's commands, and reports back."""

    def __init__(self, line: socket.socket) -> None:
        self._line = line
        self._mix = Mix(make_sounds())
        self._speaker = OutputConnection(self._mix)
        self._deck: SongPlayer | None = None
        self._fading: deque[tuple[float, SongPlayer]] = deque(maxlen=8)
        self._song_problem: str | None = None
        self._arriving: list[PlainCue] = []
        self._tended_s = time.monotonic()
        self._wake = threading.Event()

    def serve(self) -> None:
        """Return when the display hangs up, or a driver has hung."""
        threading.Thread(target=self._tend_speaker, daemon=True).start()
        report_s = 0.0
        while time.monotonic() - self._tended_s < DRIVER_LIMIT_S:
            if select.select([self._line], [], [], max(report_s - time.monotonic(), 0.0))[0]:
                try:
                    command = pickle.loads(self._line.recv(PACKET_BYTES))
                except (EOFError, ConnectionError):
                    return
                self._obey(command)
                if isinstance(command, PlayCommand | VolumeCommand):
                    report_s = 0.0
            if time.monotonic() >= report_s:
                self._tick()
                report_s = time.monotonic() + self._tick_s()

    def _obey(self, command: MixerCommand) -> None:
        match command:
            case SoundCommand():
                self._mix.hits.append(command)
            case PlayCommand():
                song = open_song(command.passage.path)
                deck, self._song_problem = SongPlayer(command, song), song.problem
                deck.read_ahead(time.monotonic())
                self._change(deck, DECLICK_MS)
            case StopCommand(fade_ms):
                self._change(None, fade_ms)
            case ScheduleCommand(cues, last):
                self._arriving += cues
                if last:
                    self._mix.cues, self._arriving = self._arriving, []
            case VolumeCommand():
                self._mix.levels = command
            case OutputCommand():
                self._speaker.route = command
                self._wake.set()

    def _change(self, deck: SongPlayer | None, fade_ms: float) -> None:
        if self._deck is not None:
            # Held until it has faded, so that its file is unmapped here and not in the callback.
            self._fading.append((time.monotonic() + fade_ms / 1000 + 1, self._deck))
        self._deck = deck
        self._mix.change(deck, fade_ms)

    def _tick(self) -> None:
        deck, speaker, now_s = self._deck, self._speaker, time.monotonic()
        while self._fading and self._fading[0][0] < now_s:
            self._fading.popleft()
        resting = self._mix.levels.volume == 0 and (deck is None or deck.ended(now_s))
        if resting != speaker.resting:
            speaker.resting = resting
            self._wake.set()
        status = speaker.status._replace(problem=speaker.status.problem or self._song_problem)
        report = MixerReport(
            status, speaker.underruns, speaker.latency_s, needs_restart=speaker.worn_out
        )
        if deck is not None:
            deck.read_ahead(now_s)
            report = report._replace(
                serial=deck.run.serial, start_s=deck.start_s, length_ms=deck.length_ms
            )
        with contextlib.suppress(OSError):
            self._line.send(pickle.dumps(report), socket.MSG_DONTWAIT)

    def _tick_s(self) -> float:
        return RESTING_TICK_S if self._speaker.resting else BUSY_TICK_S

    def _tend_speaker(self) -> None:
        try:
            while True:
                self._wake.clear()
                self._speaker.tend()
                self._tended_s = time.monotonic()
                gc.collect()
                self._wake.wait(max(TENDING_TICK_S, self._tick_s()))
        except Exception:
            traceback.print_exc()
            os._exit(1)


def main() -> None:
    if sys.platform == "linux":
        # A closed line ends a running mixer. This also ends one that is stopped or stuck.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    # ALSA writes its complaints to descriptor 2. Python's own errors keep the real one.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)
    os.dup2(sys.stdout.fileno(), 2)
    desk = MixerProcess(socket.socket(fileno=sys.stdin.fileno()))
    for driver in ("sounddevice", "pulsectl"):
        with contextlib.suppress(OSError):
            __import__(driver)
    # The collector never runs inside the callback. The tending thread runs it, and with
    # everything loaded so far frozen, it has next to nothing to look at.
    gc.disable()
    gc.freeze()
    sys.setswitchinterval(0.0005)
    raise_priority()
    desk.serve()
    os._exit(0)


if __name__ == "__main__":
    main()
