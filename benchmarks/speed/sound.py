"""The song clock and the delay of a hit, against a recording of a real sound server."""

import os
import random
import signal
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import psutil

from benchmarks.figure import Figure, median_ms
from benchmarks.sound_server import (
    PulseServer,
    Recording,
    private_server,
    run_frames,
    wait_until,
    write_clicks,
)
from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.audio.settings import AudioSettings
from inkbeat.audio.songs import SONGS

CLICK_MS = 200


def measure(scratch: Path) -> Iterator[Figure]:
    clicks = write_clicks(scratch / "clicks.npy", 120, CLICK_MS)
    with private_server() as server, Recording(server):
        mixer = Mixer(AudioSettings(output="booth"))
        try:
            wait_until(lambda: mixer.status.device, mixer)
            yield from _clock(server, mixer, clicks)
            yield from _hits(server, mixer)
            yield Figure("underruns meanwhile", mixer.underruns, "", "= 0")
            yield from _costs(mixer, clicks)
            yield from _recovery(server, mixer, clicks)
        finally:
            mixer.close()
    slowest_ms = max(median_ms(song.render, 1) for song in SONGS)
    yield Figure("slowest built-in song to render", slowest_ms / 1000, "s", "≤ 2")


class ClockReadings:
    """The clock as the display read it frame by frame, not as it could be worked out later."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._readings: list[tuple[float, float]] = []

    def read(self) -> None:
        now_s = time.monotonic()
        self._readings.append((now_s, self._mixer.time_ms(now_s)))

    def read_for(self, seconds: float) -> None:
        """Read from when the clock starts to move, and keep that apart from what comes next.

        Until then the clock waits at its new place while the old sound drains from the buffer.
        """
        waiting_ms = self._mixer.time_ms()
        while self._mixer.time_ms() == waiting_ms:
            time.sleep(0.001)
        run_frames(self._mixer, seconds, self.read)
        self._readings.append((time.monotonic(), np.nan))

    def errors_ms(self, recording: Recording) -> np.ndarray:
        """Return the clock minus what was heard, at each click of a click track."""
        heard_s = recording.heard_s(recording.onsets())
        read_s, read_ms = np.transpose(self._readings)
        clock_ms = np.interp(heard_s, read_s, read_ms, left=np.nan, right=np.nan)
        return (clock_ms[~np.isnan(clock_ms)] + CLICK_MS / 2) % CLICK_MS - CLICK_MS / 2


def _clock(server: PulseServer, mixer: Mixer, clicks: Path) -> Iterator[Figure]:
    rng = random.Random(1)

    def straight(readings: ClockReadings) -> None:
        mixer.play(clicks, -500)
        readings.read_for(12)

    def interrupted(readings: ClockReadings) -> None:
        for _ in range(8):
            mixer.stop(fade_ms=0)
            run_frames(mixer, rng.uniform(0.05, 0.2))
            mixer.play(clicks, mixer.time_ms())
            readings.read_for(0.5)
            mixer.stop(fade_ms=0)
            mixer.play(clicks, CLICK_MS * rng.randrange(500) + rng.uniform(20, 150))
            readings.read_for(0.5)

    for name, script in (("playing", straight), ("after pauses and seeks", interrupted)):
        readings = ClockReadings(mixer)
        with Recording(server) as recording:
            script(readings)
        errors_ms = readings.errors_ms(recording)
        yield Figure(f"clock minus heard, {name}: median", float(np.median(errors_ms)), "ms")
        worst_ms = float(np.abs(errors_ms).max())
        yield Figure(f"the same, worst of {len(errors_ms)} clicks", worst_ms, "ms", "≤ 5")
    mixer.stop()
    run_frames(mixer, 0.2)


def _hits(server: PulseServer, mixer: Mixer) -> Iterator[Figure]:
    rng, sent_s = random.Random(2), []
    with Recording(server) as recording:
        for _ in range(50):
            sent_s.append(time.monotonic())
            mixer.play_sound(Sound.KAT)
            time.sleep(rng.uniform(0.15, 0.17))
    delays_ms = 1000 * (recording.heard_s(recording.onsets()) - sent_s)
    yield Figure("from `play_sound` to its sound: median", float(np.median(delays_ms)), "ms")
    yield Figure("the same, worst of 50", float(delays_ms.max()), "ms", "≤ 25")


def _costs(mixer: Mixer, clicks: Path) -> Iterator[Figure]:
    process = psutil.Process(mixer.pid)

    def core_percent(each: Callable[[], object]) -> float:
        process.cpu_percent()
        run_frames(mixer, 3, each)
        return float(process.cpu_percent())

    mixer.play(clicks)
    cues = [Cue(20.0 * index, Sound.KAT) for index in range(5000)]
    yield Figure("`schedule` of 5,000 cues", median_ms(lambda: mixer.schedule(cues)), "ms")
    mixer.schedule(())
    yield Figure("`poll` and `time_ms`", median_ms(lambda: (mixer.poll(), mixer.time_ms())), "ms")
    busy = core_percent(lambda: mixer.play_sound(Sound.DON))
    yield Figure("mixer with a song and 60 hits a second", busy, "% of a core")
    yield Figure("mixer's memory", process.memory_info().rss / 1e6, "MB")
    mixer.stop()
    mixer.set_volume(0)
    run_frames(mixer, 0.5)
    yield Figure("mixer muted and idle", core_percent(lambda: None), "% of a core", "≤ 1")
    mixer.set_volume(0.8)


def _recovery(server: PulseServer, mixer: Mixer, clicks: Path) -> Iterator[Figure]:
    def seconds_until_heard() -> float:
        began_s = time.monotonic()
        with Recording(server) as recording:
            wait_until(lambda: len(recording.onsets()), mixer)
        return time.monotonic() - began_s

    mixer.play(clicks)
    seconds_until_heard()
    assert mixer.pid
    os.kill(mixer.pid, signal.SIGKILL)
    time.sleep(0.05)
    yield Figure("sound back after the mixer is killed", 0.05 + seconds_until_heard(), "s")
    server.kill()
    wait_until(lambda: mixer.status.device is None, mixer)
    server.start()
    yield Figure("sound back after the server restarts", seconds_until_heard(), "s")
