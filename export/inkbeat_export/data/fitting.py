"""A beat grid for a chart that carries no tempo, fitted to its notes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note
from inkbeat.chart.timing import Timing
from inkbeat.partner.grid import FoundGrid

MIN_STEADY_CONFIDENCE = 0.62
"""The least confidence at which one tempo fits a whole chart."""

_SIXTEENTHS_MS = (55, 130)
_COMB_MS = 2**21
_BIG_VOTES = 4


def fit_grid(notes: Sequence[Note]) -> FoundGrid:
    """Return one tempo, with how closely the notes gather on its sixteenths as the confidence."""
    hits = [note for note in notes if note.kind.is_hit]
    if not hits:
        return FoundGrid(Timing.steady(120), 0.0)
    times_ms = np.array([note.time_ms for note in hits])
    comb = np.fft.rfft(np.bincount(times_ms.round().astype(int)), _COMB_MS)
    first, last = (_COMB_MS // sixteenth_ms for sixteenth_ms in reversed(_SIXTEENTHS_MS))
    peak = first + int(np.abs(comb[first:last]).argmax())
    sixteenth_ms = _COMB_MS / peak
    phase_ms = -np.angle(comb[peak]) / (2 * np.pi) * sixteenth_ms

    # Beats gather the most notes; bar lines gather big notes and those beside long gaps.
    places = np.round((times_ms - phase_ms) / sixteenth_ms).astype(int) % 16
    gaps = np.diff(times_ms, append=np.inf) / sixteenth_ms
    accents = _BIG_VOTES * np.array([note.kind.is_big for note in hits]) + 2 * (gaps > 5)
    dons = np.array([not note.kind.is_kat for note in hits])
    beat = np.bincount(places % 4, 1 + accents, 4).argmax()
    bar = beat + 4 * np.bincount(places, 1 + accents + dons, 16)[beat::4].argmax()
    timing = Timing.steady(15_000 / sixteenth_ms, float(phase_ms + bar * sixteenth_ms))
    return FoundGrid(timing, float(np.abs(comb[peak]) / len(hits)))


def snapped(chart: Chart, slack_ms: float = 17) -> Chart:
    """Move notes that were rounded to frames back on to quarters of a beat, or else sixths."""

    def snap(time_ms: float) -> float:
        straight_ms = chart.timing.snap(time_ms, 4)
        return (
            straight_ms if abs(straight_ms - time_ms) < slack_ms else chart.timing.snap(time_ms, 6)
        )

    return replace(chart, notes=tuple(n._replace(time_ms=snap(n.time_ms)) for n in chart.notes))
