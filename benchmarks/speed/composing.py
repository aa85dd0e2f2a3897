"""The partner's Python interface: analysing a song, writing a chart, and one pass."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from benchmarks.inputs import BPM, LONG_S, SHORT_S, USUAL_S, length_of, mp3
from inkbeat.audio.decoding import stream
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span
from inkbeat.partner.composer import Partner
from inkbeat.partner.mel import RATE_HZ
from inkbeat.partner.song_analysis import SongAnalysis, analyse_audio


def measure(scratch: Path) -> Iterator[Figure]:
    partner = Partner.load()
    for seconds in (SHORT_S, USUAL_S, LONG_S):
        audio, length = mp3(scratch, seconds), length_of(seconds)
        analysis = _analyse(audio)
        yield Figure(f"Decode and analyse {length}", median_ms(partial(_analyse, audio), 1), "ms")
        compose = partial(partner.compose, analysis, analysis.grid.timing, Level.ONI, seed=0)
        yield Figure(f"Write an Oni chart of {length}", median_ms(compose, 3), "ms")
        chart = compose()
        gap = Span(analysis.duration_ms / 2, analysis.duration_ms / 2 + 32 * 60_000 / BPM)
        around = (note for note in chart.notes if not gap.start_ms <= note.time_ms < gap.end_ms)
        fill = partial(partner.fill, analysis, replace(chart, notes=tuple(around)), gap, seed=1)
        yield Figure(f"Fill eight bars of {length}", median_ms(fill), "ms", "≤ 15")
    swap_ms = median_ms(lambda: partner.with_weights(partner.weights))
    yield Figure("Swap all of the writer's weights", swap_ms, "ms")


def _analyse(audio: Path) -> SongAnalysis:
    return analyse_audio(stream(audio, rate=RATE_HZ, channels=1), bpm=BPM)
