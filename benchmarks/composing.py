"""From a song to its charts, as a whole process, and one pass to the partner."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
import soxr

from benchmarks.figure import Figure, median_ms
from inkbeat.audio.decoding import stream
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span
from inkbeat.partner.composer import Partner
from inkbeat.partner.hearing import RATE_HZ, hear
from inkbeat_export.grid.synthesis import steady_beats, synthesise

LONG = True

_BPM = 180
_MP3_RATE_HZ = 44_100
# A child inherits its parent's peak in `getrusage`, so it reports its own.
_PEAK = """
import atexit, pathlib
status = pathlib.Path("/proc/self/status")
atexit.register(lambda: print(status.read_text().split("VmHWM:")[1].split()[0]))
"""
_CHART = "from inkbeat.cli import main; main()"
_LIBROSA = """
import sys, librosa
samples, rate = librosa.load(sys.argv[1])
librosa.feature.melspectrogram(y=samples, sr=rate)
"""


def measure(scratch: Path) -> Iterator[Figure]:
    music = soxr.resample(synthesise(steady_beats(_BPM, 0, 120_000), 0), RATE_HZ, _MP3_RATE_HZ)
    short, long = (_write_mp3(scratch / f"{minutes}.mp3", music, minutes) for minutes in (2, 20))
    options = ("-o", scratch / "out.osz", "--force")
    short_s, short_mib = _process(7, _CHART, "chart", short, *options)
    librosa_s, _ = _process(3, _LIBROSA, short)
    long_s, long_mib = _process(1, _CHART, "chart", long, *options)
    yield Figure("`inkbeat chart`, a two-minute MP3, four levels", short_s, "s", "≤ 0.8")
    yield Figure("  over librosa's load and melspectrogram", short_s / librosa_s, "×", "≤ 0.48")
    yield Figure("  its peak memory", short_mib, "MiB", "≤ 200")
    yield Figure("A 20-minute MP3, over the two-minute one", long_s / short_s, "×", "≤ 10")
    yield Figure("  its peak memory", long_mib, "MiB", "< 500")

    partner = Partner.load()
    for mp3 in (short, long):
        yield Figure(
            f"Fill eight bars of a {mp3.stem}-minute song", _fill_ms(partner, mp3), "ms", "≤ 15"
        )
    swap_ms = median_ms(lambda: partner.with_weights(partner.weights))
    yield Figure("Swap all of the writer's weights", swap_ms, "ms")


def _write_mp3(path: Path, music: np.ndarray, minutes: int) -> Path:
    stereo = np.column_stack([music, music])[: 120 * _MP3_RATE_HZ]
    with soundfile.SoundFile(path, "w", _MP3_RATE_HZ, 2) as file:
        for block in np.array_split(stereo, 120) * (minutes // 2):
            file.write(block)
    return path


def _process(repeats: int, code: str, *arguments: object) -> tuple[float, float]:
    """Return a Python process's median seconds, and its peak MiB."""
    command, times_s = [sys.executable, "-c", _PEAK + code, *map(str, arguments)], []
    for _ in range(repeats):
        start_s = time.perf_counter()
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        times_s.append(time.perf_counter() - start_s)
    return statistics.median(times_s), int(printed.split()[-1]) / 1024


def _fill_ms(partner: Partner, mp3: Path) -> float:
    hearing = hear(stream(mp3, rate=RATE_HZ, channels=1), bpm=_BPM)
    chart = partner.compose(hearing, hearing.grid.timing, Level.ONI, seed=0)
    gap = Span(hearing.duration_ms / 2, hearing.duration_ms / 2 + 32 * 60_000 / _BPM)
    around = (note for note in chart.notes if not gap.start_ms <= note.time_ms < gap.end_ms)
    chart = replace(chart, notes=tuple(around))
    return median_ms(lambda: partner.fill(hearing, chart, gap, seed=1))
