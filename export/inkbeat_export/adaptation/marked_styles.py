"""Marked styles: looped openings that no mapper would write, to test that they are learnt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.similarity import style_similarity
from inkbeat.chart.timing import Timing
from inkbeat.partner.adaptation.continuing import continued, opening_spans
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.mel import FRAME_MS, frame_of
from inkbeat.partner.recipe import Recipe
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
    """How far a continuation keeps to a marked style, and how far it follows the music."""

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


def _score(
    analysis: SongAnalysis,
    timing: Timing,
    pattern: str,
    opening: Sequence[Note],
    written: Sequence[Note],
) -> MarkedStyleScore:
    """The loop stops where the written notes do, so that a silent ending counts for nothing."""
    if len(written) < 2:
        return MarkedStyleScore(1.0, 0.0)
    loop = looped(pattern, timing, Span(opening[-1].time_ms + 1, written[-1].time_ms + 1))
    hits = [note for note in written if note.kind.is_hit]
    similarity = style_similarity(hits, opening, timing, _gap_and_colour)
    return MarkedStyleScore(1 - similarity, _flux(analysis, written) / _flux(analysis, loop))


def _gap_and_colour(before: Note, note: Note, timing: Timing) -> tuple[int, bool]:
    return gap_steps(before.time_ms, note.time_ms, timing), note.kind.is_kat


def _flux(analysis: SongAnalysis, notes: Sequence[Note]) -> float:
    frames = frame_of(np.array([note.time_ms for note in notes])).round().astype(int)
    near = (frames[:, np.newaxis] + [-1, 0, 1]).clip(0, len(analysis.attack) - 1)
    return float(analysis.attack[near].max(axis=1).mean())


def try_style(
    designer: DesignerChart, pattern: str, delta: int, recipe: Recipe
) -> tuple[MarkedStyleScore, ...]:
    """Loop a pattern for δ on the designer's song. Return the rest unadapted, and then adapted."""
    _, chart, analysis, base = designer
    bar_ms = chart.timing.tempo_at(0).bar_ms
    notes = looped(pattern, chart.timing, Span(0, delta * FRAME_MS + bar_ms))
    opening = Chart("", Level.ONI, chart.timing, notes)
    weights = designer.retrained(TrainingData.of(analysis, opening, opening_spans(opening)), recipe)
    wholes = (
        continued(partner, analysis, opening, seed=0, variety=VARIETY)
        for partner in (base, base.with_weights(weights))
    )
    return tuple(
        _score(analysis, chart.timing, pattern, notes, whole.notes[len(notes) :])
        for whole in wholes
    )
