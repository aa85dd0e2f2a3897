"""Jam: the accuracy of transcription, and the frames while the partner learns and writes."""

import random
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.figure import REAL_DATA, Figure, median_ms
from benchmarks.frames import FRAME_LIMIT, frame_figures, settle, timed_frames
from benchmarks.inputs import built_in_songs
from inkbeat.activities.jam.opening import opening_from
from inkbeat.audio.decoding import stream
from inkbeat.chart.formats import OtherModeError, read_charts
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.chart.transcribing import transcribe
from inkbeat.partner.grid import find_grid
from inkbeat.partner.mel import RATE_HZ
from inkbeat.scenes.jam.comparing import ComparingPhase
from inkbeat.simulation.harness import Harness, open_harness
from inkbeat.simulation.scripts.jam import DON_DON_KAT, drummer
from inkbeat.simulation.scripts.play import drum

_OPENING_MS = 25_000
_CHILDREN = 20
_DRUMMERS = ((0, 15), (40, 25), (80, 25), (40, 40))
"""Steady lateness and its standard deviation, in ms."""


def measure(scratch: Path) -> Iterator[Figure]:
    yield from _accuracy()
    yield from _children()
    timing, rng = Timing.steady(140), random.Random(0)
    for count in (100, 1000):
        strikes = [Strike(rng.uniform(0, _OPENING_MS), False) for _ in range(count)]
        took_ms = median_ms(partial(transcribe, strikes, timing, Span(0, _OPENING_MS)))
        yield Figure(f"Transcribing {count} strikes", took_ms, "ms")
    yield from _frames(scratch)


def _accuracy() -> Iterator[Figure]:
    charts = list(_real_charts())
    for late_ms, spread_ms in _DRUMMERS if charts else ():
        ours, control = zip(*(_recovered(each, late_ms, spread_ms) for each in charts), strict=True)
        name = (
            f"Notes on their own tick, {late_ms} ms late ± {spread_ms} "
            f"({len(charts)} charts; nearest sixteenth {100 * mean(control):.1f}%)"
        )
        yield Figure(name, 100 * mean(ours), "%")


def _children() -> Iterator[Figure]:
    """Children aim at every beat of the real songs at Easy, 50 ms late with a spread of 70 ms."""
    ours, control, raised = [], [], []
    for timing, seed in product(_real_timings(), range(_CHILDREN)):
        span, rng = Span(30_000, 30_000 + _OPENING_MS), random.Random(seed)
        beats = timing.ticks(*span, 1)
        strikes = [Strike(beat.time_ms + rng.gauss(50, 70), rng.random() < 0.3) for beat in beats]
        opening = opening_from(strikes, timing, span, Level.EASY).chart
        rounded_ms = [timing.snap(strike.time_ms, 4) for strike in strikes]
        for shares, times_ms in ((ours, [n.time_ms for n in opening.notes]), (control, rounded_ms)):
            shares.append(mean(abs(timing.snap(ms, 1) - ms) < 3 for ms in times_ms))
        raised.append(opening.level is not Level.EASY)
    if ours:
        name = f"A child's notes on the beat (nearest sixteenth {100 * mean(control):.0f}%)"
        yield Figure(name, 100 * mean(ours), "%")
        yield Figure(f"  jams of {len(raised)} in which the level rose", sum(raised), "", "= 0")


def _real_charts() -> Iterator[Chart]:
    paths = [*REAL_DATA.rglob("*.tja"), *REAL_DATA.rglob("*.osu")]
    for path in sorted(path for path in paths if "faults" not in path.parts):
        try:
            charts = read_charts(path).charts
        except OtherModeError:
            continue
        yield from (each for each in charts if each.level is not Level.ONI and len(each.notes) > 50)


def _real_timings() -> Iterator[Timing]:
    for path in sorted(REAL_DATA.glob("songs/*/*.ogg")):
        yield find_grid(np.concatenate(list(stream(path, rate=RATE_HZ, channels=1)))).timing


def _recovered(chart: Chart, late_ms: float, spread_ms: float) -> tuple[float, float]:
    """Drum a mapper's opening unsteadily, and return how much we and plain rounding get back."""
    rng, start_ms = random.Random(len(chart.notes)), chart.notes[0].time_ms - 10
    span = Span(start_ms, start_ms + _OPENING_MS)
    meant_ms = np.array([n.time_ms for n in chart.notes if n.kind.is_hit and n.time_ms < span[1]])
    strikes = [Strike(time_ms + rng.gauss(late_ms, spread_ms), False) for time_ms in meant_ms]
    ours_ms = [note.time_ms for note in transcribe(strikes, chart.timing, span).notes]
    rounded_ms = [chart.timing.snap(strike.time_ms, 4) for strike in strikes]
    ours, control = (
        float(np.mean(np.abs(meant_ms[:, None] - found_ms).min(axis=1) < 3))
        for found_ms in (ours_ms, rounded_ms)
    )
    return ours, control


def _frames(scratch: Path) -> Iterator[Figure]:
    songs = built_in_songs(scratch)
    frames: list[float] = []
    waits_s, similarities = [], []
    with open_harness(scratch, songs=songs) as harness:
        settle(harness)
        for song in songs:
            harness.go("jam", song=song)
            harness.screenshot()
            end_ms = harness.scene.jam.opening.end_ms
            drum(harness, drummer(song, DON_DON_KAT, end_ms), air=False, until_ms=end_ms - 500)
            harness.screenshot()
            jam = harness.scene.jam
            frames += timed_frames(harness, lambda _, jam=jam: jam.drummed)
            started_s = time.monotonic()
            frames += timed_frames(harness, lambda _, jam=jam: jam.result)
            waits_s.append(time.monotonic() - started_s)
            frames += timed_frames(harness, lambda _: _is_written(harness))
            versions = jam.result.written, jam.result.baseline or jam.result.written
            similarities.append([version.similarity for version in versions])
    yield from frame_figures("Learning and writing", frames)
    yield Figure(f"  the slowest of {len(frames)} frames", max(frames), "ms", FRAME_LIMIT)
    yield Figure("From the threshold to both versions written, slowest song", max(waits_s), "s")
    learnt, baseline = 100 * np.mean(similarities, axis=0)
    yield Figure(f"Similarity to don-don-kat (without the visitor {baseline:.0f}%)", learnt, "%")


def _is_written(harness: Harness) -> bool:
    return isinstance(harness.scene.phase, ComparingPhase) and harness.scene.phase.is_ready
