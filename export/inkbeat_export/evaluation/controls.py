"""Baselines that ignore the audio, which the partner has to beat."""

from dataclasses import replace

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.chart.timing import Timing
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat_export.evaluation.metrics import hit_times_ms

_STEPS_BEATS = (4, 2, 1, 1 / 2, 1 / 4)


def metronome_ms(timing: Timing, duration_ms: float, notes: int) -> np.ndarray:
    """Return a note on every bar, half bar, beat, half or quarter: the count nearest `notes`."""
    ticks = list(timing.ticks(0, duration_ms, 4))
    rows = [[t.time_ms for t in ticks if t.beat_in_bar % step == 0] for step in _STEPS_BEATS]
    return np.array(min(rows, key=lambda row: abs(np.log(max(len(row), 1) / notes))))


def shuffled_ms(chart: Chart, rng: np.random.Generator) -> np.ndarray:
    """Return the chart's own gaps in another order."""
    times_ms = hit_times_ms(chart)
    return np.cumsum(np.concatenate([times_ms[:1], rng.permutation(np.diff(times_ms))]))


def muted(analysis: SongAnalysis) -> SongAnalysis:
    """Return the song with its grid, and with its average sound in every frame."""

    def flat(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values.mean(axis=0).astype(values.dtype), values.shape)

    return replace(
        analysis,
        evidence=flat(analysis.evidence),
        attack=flat(analysis.attack),
        loudness_db=flat(analysis.loudness_db),
        timbre=flat(analysis.timbre),
    )
