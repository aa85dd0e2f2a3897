"""The play scene on the densest real chart, the start of a song, and memory over many rounds."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from benchmarks.figure import REAL_DATA, Figure, median_ms
from benchmarks.frames import frame_figures, settle, timed_frames
from benchmarks.inputs import FEW_NOTES, MANY_NOTES, built_in_songs
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.audio.mixer import Mixer
from inkbeat.audio.settings import AudioSettings
from inkbeat.chart.formats import CHART_SUFFIXES, read_charts
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.judge import judged
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.simulation.harness import Harness, open_harness
from inkbeat.simulation.scripts.play import drum, key_drummer

_SETTINGS = {"play.lesson": False, "hands.source": "none", "partner.strategy": "none"}
_TIMED_MS = 25_000
_ROUNDS = 100
_WARM_UP_ROUNDS = 10


def measure(scratch: Path) -> Iterator[Figure]:
    song = built_in_songs(scratch)[0]
    charts = _real_charts()
    if charts:
        perfect = sum(judged(chart, autoplay(chart)).accuracy == 1 for chart in charts)
        yield Figure(
            f"autoplay is perfect, of {len(charts)} real charts",
            perfect,
            "charts",
            f"= {len(charts)}",
        )
        silent = sum(judged(chart, []).accuracy == 1 for chart in charts)
        yield Figure("the same with no strikes", silent, "charts")
    long = _stream(MANY_NOTES, gap_ms=62.5)
    strikes = autoplay(long)
    yield Figure("judging a strike", median_ms(lambda: judged(long, strikes), 3) / 20, "µs")

    with open_harness(scratch, songs=[song], settings=_SETTINGS) as harness:
        settle(harness)
        yield from _start(harness, song)
        if charts:
            densest = max(charts, key=lambda chart: _busiest(chart)[0])
            yield from _frames(harness, song, densest, "The notes of the densest real chart")
        for chart in (_stream(FEW_NOTES, gap_ms=125), long):
            yield from _frames(harness, song, chart, f"{len(chart.notes):,} notes")
    with open_harness(scratch, size_px=(640, 480), songs=[song]) as harness:
        yield from _memory(harness, song)


def _real_charts() -> list[Chart]:
    charts: list[Chart] = []
    for path in sorted(REAL_DATA.rglob("*")):
        try:
            charts += read_charts(path).charts if path.suffix in CHART_SUFFIXES else ()
        except InputError:
            continue
    return [chart for chart in charts if chart.notes]


def _stream(count: int, gap_ms: float) -> Chart:
    kinds = (Kind.DON, Kind.DON, Kind.KAT, Kind.DON, Kind.KAT)
    notes = tuple(Note(index * gap_ms, kinds[index % 5]) for index in range(count))
    return Chart("Stream", Level.ONI, Timing.steady(240), notes)


def _busiest(chart: Chart) -> tuple[int, float]:
    """Return the most notes in a stretch as long as the timed one, and where it starts."""
    times_ms = np.array([note.time_ms for note in chart.notes])
    counts = times_ms.searchsorted(times_ms + _TIMED_MS) - np.arange(len(times_ms))
    return int(counts.max()), float(times_ms[counts.argmax()])


def _start(harness: Harness, song: Song) -> Iterator[Figure]:
    """The scene is timed on the harness, and the first sample on a real mixer beside it."""
    for name in ("first", "later"):
        harness.go("songs", song=song)
        timed_frames(harness, lambda frame: frame)
        started_s = time.perf_counter()
        harness.click("play")
        picture_ms = 1000 * (time.perf_counter() - started_s)
        picture_ms += timed_frames(harness, lambda frame: frame)[0]
        yield Figure(f"Play to the {name} round's picture", picture_ms, "ms", "≤ 500")
    # At a volume of 0 the mixer would rest instead of starting.
    with closing(Mixer(AudioSettings(volume=0.01))) as mixer:
        _wait_ms(mixer, lambda: not mixer.status.starting)
        mixer.play(song.playback)
        yield Figure(
            "then to its clock running", _wait_ms(mixer, lambda: mixer.time_ms() > 0), "ms"
        )


def _wait_ms(mixer: Mixer, done: Callable[[], bool]) -> float:
    started_s = time.perf_counter()
    while not done():
        if time.perf_counter() > started_s + 20:
            raise TimeoutError("the mixer does not answer")
        mixer.poll()
        time.sleep(0.001)
    return 1000 * (time.perf_counter() - started_s)


def _frames(harness: Harness, song: Song, chart: Chart, name: str) -> Iterator[Figure]:
    """Play the whole chart on the keys, and time the frames of its busiest stretch."""
    count, from_ms = _busiest(chart)
    span = Span(chart.notes[0].time_ms, chart.notes[-1].last_ms + 1)
    harness.go("play", setup=RoundSetup(song, chart, span))
    strikes = autoplay(chart)
    drum(harness, strikes, air=False, until_ms=from_ms - 500)
    timed_frames(harness, lambda frame: frame)
    mixer = harness.services.mixer
    strike_due = key_drummer(harness, [strikes])
    end_ms = min(from_ms + _TIMED_MS, span.end_ms)
    frames = timed_frames(
        harness, lambda _: mixer.time_ms() >= end_ms or not mixer.playing, lambda _: strike_due()
    )
    rate = 1000 * count / (end_ms - from_ms)
    yield from frame_figures(f"{name} ({rate:.0f} a second)", frames)


def _memory(harness: Harness, song: Song) -> Iterator[Figure]:
    """Play rounds of 1,000 hits each, packed into two seconds, through to their results."""
    chart = _stream(1000, gap_ms=2.0)
    sizes_mb, hits = [], 0
    harness.draws_every = 60
    for number in range(1, _WARM_UP_ROUNDS + _ROUNDS + 1):
        setup = RoundSetup(song, replace(chart, name=str(number)), Span(0, 2000), leaderboard="oni")
        harness.go("play", setup=setup)
        played = harness.scene.round
        drum(harness, autoplay(chart), air=False)
        harness.wait_until(lambda: type(harness.scene).__name__ == "ResultsScene")
        harness.wait(0.5)
        hits += len(played.tally.errors_ms) * (number > _WARM_UP_ROUNDS)
        if number in (_WARM_UP_ROUNDS, _WARM_UP_ROUNDS + _ROUNDS):
            harness.services.store.flush()
            gc.collect()
            sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    growth_mb = sizes_mb[1] - sizes_mb[0]
    yield Figure(f"memory growth over {_ROUNDS} rounds and {hits:,} hits", growth_mb, "MB", "< 5")
