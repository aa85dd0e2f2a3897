"""Ten minutes of play during retraining: gaps in the sound, and the clock from start to end."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil

from benchmarks.figure import Figure
from benchmarks.sound_server import Recording, private_server, run_frames, wait_until, write_clicks
from benchmarks.speed.adaptation import retraining
from benchmarks.speed.sound import CLICK_MS, ClockReadings
from inkbeat.audio import SAMPLE_RATE
from inkbeat.audio.mixer import Mixer, Sound
from inkbeat.audio.settings import AudioSettings

Load = Callable[[Path], AbstractContextManager[object]]
"""Given a scratch folder, keeps the machine busy for as long as its context is open."""

# Above the mixer's priority, so whatever holds this up is the machine and not its programs.
_STALL_WATCHER = """
import os, sys, time
os.sched_setaffinity(0, {int(sys.argv[1])})
try:
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(5))
except OSError:
    pass
while True:
    before_s = time.monotonic()
    time.sleep(0.003)
    if (after_s := time.monotonic()) - before_s > float(sys.argv[2]):
        print(after_s, flush=True)
"""


def measure(scratch: Path) -> Iterator[Figure]:
    return play_under_load(scratch, retraining)


@contextmanager
def _running(code: str, *arguments: object) -> Iterator[subprocess.Popen[str]]:
    command = [sys.executable, "-c", code, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def play_under_load(
    scratch: Path, load: Load, seconds: float = 600, **audio: int
) -> Iterator[Figure]:
    """Play clicks on the left and a steady level on the right, in which any gap shows."""
    song = write_clicks(scratch / "song.npy", seconds + 30, CLICK_MS, right=8000)
    settings = AudioSettings(output="booth", **audio)
    with ExitStack() as stack:
        server = stack.enter_context(private_server())
        recording = stack.enter_context(Recording(server))
        mixer = Mixer(settings)
        stack.callback(mixer.close)
        stack.enter_context(load(scratch))
        wait_until(lambda: mixer.status.device, mixer)
        mixer.play(song)
        readings = ClockReadings(mixer)

        def frame() -> None:
            readings.read()
            # As much work as a real hit, and too soft to be taken for a click.
            mixer.play_sound(Sound.DON, 0.002)

        run_frames(mixer, 10, frame)
        process = psutil.Process(mixer.pid)
        memory_mb = _own_memory_mb(process)
        watchers = [
            stack.enter_context(_running(_STALL_WATCHER, core, settings.buffer_ms / 1000 - 0.003))
            for core in os.sched_getaffinity(0)
        ]
        underruns, first = mixer.underruns, len(recording.samples())
        run_frames(mixer, seconds, frame)
        underruns, growth_mb = mixer.underruns - underruns, _own_memory_mb(process) - memory_mb
        silent = np.flatnonzero(recording.samples()[first:, 1] < 2000)
        errors_ms = np.abs(readings.errors_ms(recording))
        for watcher in watchers:
            watcher.kill()
        stalls_s = sorted(float(at) for each in watchers for at in each.communicate()[0].split())

    yield Figure(f"underruns in {seconds:g} s under load", underruns, "", "= 0")
    yield Figure("gaps in the recording", _count_clusters(silent / SAMPLE_RATE), "", "= 0")
    yield Figure(
        "control: stalls of the whole machine, as long as the buffer", _count_clusters(stalls_s), ""
    )
    yield Figure("clock error, p99", float(np.percentile(errors_ms, 99)), "ms", "≤ 5")
    yield Figure(f"the same, worst of {len(errors_ms)} clicks", float(errors_ms.max()), "ms", "≤ 5")
    yield Figure("growth of the mixer's own memory", growth_mb, "MB", "< 1")


def _own_memory_mb(process: psutil.Process) -> float:
    """Leave out the mapped song, which is the kernel's file cache."""
    memory = process.memory_info()
    return float(memory.rss - memory.shared) / 1e6


def _count_clusters(times_s: np.ndarray | list[float]) -> int:
    return int(np.sum(np.diff(times_s, prepend=-1.0) > 0.02))
