"""Marked styles: openings that no mapper would write, to see whether the partner takes them up."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.adaptation.continuing import continued, opening_spans
from inkbeat.partner.adaptation.recipe import Recipe
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.mel import FRAME_MS, frame_of
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.variety import VARIETY
from inkbeat_export.adaptation.designers import DesignerChart
from inkbeat_export.evaluation.metrics import gap_steps

_SLOTS_PER_BEAT = 4
_KINDS = {"d": Kind.DON, "k": Kind.KAT}

STYLES = {
    "dons on the beat": "d...",
    "kats off the beat": "d.k...k...k...k.",
    "don-don-kat bursts": "ddk.....",
}
"""Each letter is a quarter of a beat."""


class MarkedStyleScore(NamedTuple):
    distance: float
    """From the opening's shares of gaps and colours: 0 for the same, 1 for none in common."""
    onset_strength: float
    """The spectral flux at the notes, over that at the notes of the pattern looped."""


def looped(pattern: str, timing: Timing, span: Span) -> tuple[Note, ...]:
    """Return the pattern played over and over from the first bar line of the song."""
    ticks = timing.ticks(next(timing.bar_lines(0, span.end_ms)), span.end_ms, _SLOTS_PER_BEAT)
    letters = ((tick.time_ms, pattern[slot % len(pattern)]) for slot, tick in enumerate(ticks))
    return tuple(
        Note(time_ms, _KINDS[letter])
        for time_ms, letter in letters
        if letter in _KINDS and time_ms >= span.start_ms
    )


def _likeness(
    hearing: SongAnalysis,
    timing: Timing,
    pattern: str,
    opening: Sequence[Note],
    written: Sequence[Note],
) -> MarkedStyleScore:
    """The loop stops where the written notes do, so that a silent ending counts for nothing."""
    if len(written) < 2:
        return MarkedStyleScore(1.0, 0.0)
    loop = looped(pattern, timing, Span(opening[-1].time_ms + 1, written[-1].time_ms + 1))
    ours, theirs = _shares(written, timing), _shares(opening, timing)
    shared = sum(min(share, theirs.get(key, 0)) for key, share in ours.items())
    return MarkedStyleScore(1 - shared, _flux(hearing, written) / _flux(hearing, loop))


def _shares(notes: Sequence[Note], timing: Timing) -> dict[Hashable, float]:
    counts = Counter(
        (gap_steps(before.time_ms, note.time_ms, timing), note.kind.is_kat)
        for before, note in pairwise(note for note in notes if note.kind.is_hit)
    )
    return {key: count / counts.total() for key, count in counts.items()}


def _flux(hearing: SongAnalysis, notes: Sequence[Note]) -> float:
    frames = frame_of(np.array([note.time_ms for note in notes])).round().astype(int)
    near = (frames[:, np.newaxis] + [-1, 0, 1]).clip(0, len(hearing.attack) - 1)
    return float(hearing.attack[near].max(axis=1).mean())


def try_style(
    designer: DesignerChart, pattern: str, delta: int, recipe: Recipe
) -> tuple[MarkedStyleScore, ...]:
    """Loop a pattern for δ on the designer's song. Return the rest unadapted, and then adapted."""
    _, chart, hearing, base = designer
    bar_ms = chart.timing.tempo_at(0).bar_ms
    notes = looped(pattern, chart.timing, Span(0, delta * FRAME_MS + bar_ms))
    opening = Chart("", Level.ONI, chart.timing, notes)
    weights = designer.retrained(TrainingData.of(hearing, opening, opening_spans(opening)), recipe)
    wholes = (
        continued(partner, hearing, opening, seed=0, variety=VARIETY)
        for partner in (base, base.with_weights(weights))
    )
    return tuple(
        _likeness(hearing, chart.timing, pattern, notes, whole.notes[len(notes) :])
        for whole in wholes
    )
