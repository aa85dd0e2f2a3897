"""Which figures each pulse may hold, given the level, the silences and the existing notes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.chart.criteria import smallest_gap_beats
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Note, Span
from inkbeat.partner.writing.features import BeatFeatures
from inkbeat.partner.writing.figures import COLOUR, RHYTHM_OF, RHYTHMS, STRUCK, TICKS
from inkbeat.partner.writing.pulses import SLACK_MS

_MIN_GAP_MS = {Level.EASY: 190, Level.NORMAL: 125, Level.HARD: 64, Level.ONI: 55}
"""What hands can play at each level. At most tempos the ranking criteria allow closer notes."""
_COMFORTABLE_NOTES_PER_S = {Level.EASY: 2.1, Level.NORMAL: 3.5, Level.HARD: 5.3, Level.ONI: 8.7}
"""Nine in ten human charts of the level stay under it."""
_GAP_SLACK_MS = 1.0
_REACH_MS = 1000
_INNER_GAP = np.array([np.diff(TICKS[rhythm > 0]).min(initial=np.inf) for rhythm in RHYTHMS])


class NoteConstraints(NamedTuple):
    """The limits on one chart, with a row for each pulse to be written."""

    allowed: np.ndarray
    """(pulses, figures)."""
    kept: np.ndarray
    """The figure that each pulse holds already. Every allowed figure includes it."""
    gap_ms: np.ndarray
    """The least time between two notes."""
    comfortable_notes: np.ndarray
    """The notes in a pulse that a player of the level can keep up."""


def note_constraints(
    features: BeatFeatures, rows: range, span: Span, level: Level, notes: Sequence[Note]
) -> NoteConstraints:
    """Allow notes only inside `span`, where there is sound, and clear of `notes`."""
    pulses, part = features.pulses, slice(rows.start, rows.stop)
    ticks_ms, bpm = pulses.ticks_ms[part], pulses.bpm[part]
    tempos, which = np.unique(bpm, return_inverse=True)
    gap_beats = np.array([smallest_gap_beats(level, tempo) for tempo in tempos])[which]
    gap_ms = np.maximum(gap_beats * 60_000 / bpm, _MIN_GAP_MS[level]) - _GAP_SLACK_MS

    first_ms, last_ms = pulses.start_ms[rows[0]] - _REACH_MS, pulses.end_ms[rows[-1]] + _REACH_MS
    notes = [note for note in notes if note.time_ms < last_ms and note.last_ms > first_ms]
    free = (ticks_ms >= span.start_ms - SLACK_MS) & (ticks_ms < span.end_ms - SLACK_MS)
    free &= features.audible[part] & (_distance_ms(ticks_ms, notes) >= gap_ms[:, np.newaxis])
    kept = pulses.encode(notes).figures[part]
    allowed = (~free & (STRUCK[kept] == 0)) @ STRUCK.T == 0
    allowed &= STRUCK[kept].sum(axis=1, keepdims=True) == COLOUR[kept] @ COLOUR.T
    spacious = pulses.length_ms[part, np.newaxis] * _INNER_GAP >= gap_ms[:, np.newaxis]
    allowed &= spacious[:, RHYTHM_OF]
    allowed[np.arange(len(rows)), kept] = True
    comfortable_notes = _COMFORTABLE_NOTES_PER_S[level] * pulses.length_ms[part] / 1000
    return NoteConstraints(allowed, kept, gap_ms, comfortable_notes)


def _distance_ms(ticks_ms: np.ndarray, notes: Sequence[Note]) -> np.ndarray:
    """Return how far each tick is from the nearest note; at most 0 inside a roll or a swell."""
    starts_ms = np.array([-np.inf, *(note.time_ms for note in notes), np.inf])
    ends_ms = np.maximum.accumulate([-np.inf, *(note.last_ms for note in notes)])
    following = np.searchsorted(starts_ms, ticks_ms)
    return np.minimum(starts_ms[following] - ticks_ms, ticks_ms - ends_ms[following - 1])
