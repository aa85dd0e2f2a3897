"""The true beats and downbeats of a chart's timing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.chart.timing import Timing

_MIN_BEATS = 16


class BeatLabels(NamedTuple):
    """The true time of each beat, and whether it is a downbeat."""

    times_ms: np.ndarray
    downbeat: np.ndarray
    """1 on a bar line, 0 elsewhere, and NaN in a bar of odd length."""

    @property
    def bpm(self) -> float:
        return float(60_000 / np.median(np.diff(self.times_ms)))


def timed_beats(timing: Timing, start_ms: float, end_ms: float) -> BeatLabels:
    ticks = list(timing.ticks(start_ms, end_ms, 1))
    downbeat = [float(tick.beat_in_bar == 0) for tick in ticks]
    return BeatLabels(np.array([tick.time_ms for tick in ticks]), np.array(downbeat))


def plainest(charts: Sequence[Chart]) -> Chart:
    """Return the chart whose timing has the fewest tricks."""
    return min(charts, key=lambda chart: (not chart.notes, len(chart.timing.tempos)))


def chart_beats(chart: Chart) -> BeatLabels | None:
    """Return the beats under a chart's notes, or `None` if there are too few to learn from.

    Charters halve and double tempos and bars for the look of the scrolling, so every tempo is
    brought to the octave that most notes are in, and long bars are cut into bars of four.
    """
    if not chart.notes:
        return None
    usual = Counter(chart.timing.tempo_at(note.time_ms)[1:] for note in chart.notes)
    main_bpm, main_bar = usual.most_common(1)[0][0]
    if main_bar == 8 and main_bpm > 240:
        main_bpm /= 2
    lines_ms = list(chart.timing.bar_lines(chart.notes[0].time_ms, chart.notes[-1].time_ms))
    times_ms: list[float] = []
    downbeat: list[float] = []
    for line_ms, bar_ms in zip(lines_ms, np.diff(lines_ms), strict=False):
        bpm = chart.timing.tempo_at(line_ms).bpm
        beat_ms = 60_000 / (bpm * 2.0 ** round(np.log2(main_bpm / bpm)))
        count = round(bar_ms / beat_ms)
        whole = abs(bar_ms / beat_ms - count) < 0.01 and (count == 3 or count % 4 == 0)
        times_ms += [line_ms + beat * beat_ms for beat in range(count)]
        downbeat += [float(beat % 4 == 0) if whole else np.nan for beat in range(count)]
    if np.isfinite(downbeat).sum() < _MIN_BEATS:
        return None
    return BeatLabels(np.array(times_ms), np.array(downbeat))
