"""The beat grid: its CPU time and memory, and its accuracy on synthesised music."""

import statistics
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figure import REAL_DATA, Figure
from inkbeat.audio.decoding import stream
from inkbeat.partner.grid import GridFinder, find_grid
from inkbeat.partner.mel import RATE_HZ, mel_frames
from inkbeat_export.grid.evaluation import bar_line_share, tick_share
from inkbeat_export.grid.labels import BeatLabels
from inkbeat_export.grid.synthesis import steady_beats, synthesise

_TWO_MINUTES = 120 * RATE_HZ
_PIECES = 12


def measure(scratch: Path) -> Iterator[Figure]:
    samples = synthesise(steady_beats(150, 0, 120_000), seed=1)[:_TWO_MINUTES]
    yield Figure("Beat grid, two minutes, CPU", _cpu_ms(samples), "ms", "≤ 120")
    yield Figure("Beat grid, 20 minutes, CPU", _cpu_ms(samples, times=10), "ms", "≤ 1200")
    tracemalloc.start()
    _cpu_ms(samples, times=15, repeats=1)
    yield Figure("Beat grid, 30 minutes, memory", tracemalloc.get_traced_memory()[1] / 2**20, "MiB")
    tracemalloc.stop()
    real_ms = [
        _cpu_ms(np.concatenate(list(stream(path, rate=RATE_HZ, channels=1)))[:_TWO_MINUTES])
        for path in sorted(REAL_DATA.glob("songs/*/*.ogg"))
    ]
    if real_ms:
        yield Figure("Beat grid, two real minutes, CPU", statistics.median(real_ms), "ms", "≤ 120")
        yield Figure("Beat grid, the slowest two real minutes, CPU", max(real_ms), "ms")
    for kind in ("steady", "swing", "waltz", "no drums", "tempo change", "drift"):
        ticks, bars = np.mean([_accuracy(kind, seed) for seed in range(_PIECES)], axis=0)
        yield Figure(f"Beats within 10 ms of a tick, {kind}", 100 * ticks, "%")
        yield Figure(f"Bar lines found, {kind}", 100 * bars, "%")


def _cpu_ms(samples: np.ndarray, *, times: int = 1, repeats: int = 3) -> float:
    frames = np.tile(mel_frames(samples), (times, 1))
    times_ms = []
    for _ in range(repeats):
        start = time.process_time()
        finder = GridFinder()
        for _ in range(times):
            finder.feed(samples)
        finder.finish(frames)
        times_ms.append(1000 * (time.process_time() - start))
    return statistics.median(times_ms)


def _accuracy(kind: str, seed: int) -> tuple[float, float]:
    rng = np.random.default_rng(seed)
    gaps_ms = np.full(192, 60_000 / rng.uniform(90, 220))
    if kind == "tempo change":
        gaps_ms[96:] = 60_000 / rng.uniform(90, 220)
    if kind == "drift":
        gaps_ms *= 1 + np.cumsum(rng.normal(0, 0.002, len(gaps_ms)))
    beats_ms = rng.uniform(0, 3000) + np.cumsum(np.append(0, gaps_ms))
    metre = 3 if kind == "waltz" else 4
    samples = synthesise(
        beats_ms, seed, beats_per_bar=metre, swing=kind == "swing", drums=kind != "no drums"
    )
    timing = find_grid(samples).timing
    beats = BeatLabels(beats_ms, (np.arange(len(beats_ms)) % metre == 0).astype(float))
    return tick_share(timing, beats_ms.tolist()), bar_line_share(timing, beats)
