"""A chart as training data for the writer. Training and retraining both start here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.writing.features import BeatFeatures, beat_features
from inkbeat.partner.writing.figures import UNKNOWN
from inkbeat.partner.writing.recall import recall

LEVEL_INDEX = {level: grade for grade, level in enumerate(Level)}
EXPERT = len(LEVEL_INDEX)
"""The grade of charts beyond Oni, which are learnt from but never written."""
CONTEXT_PULSES = 16
"""How far the writer reads the music to either side of a pulse."""


class Example(NamedTuple):
    """Arrays with one row for each pulse. Stacked on a new first axis, they make a batch."""

    music: np.ndarray
    grade: np.ndarray
    recalled: np.ndarray
    """The figures of other pulses; see `recall`."""
    cues: np.ndarray
    figures: np.ndarray
    big: np.ndarray
    held: np.ndarray
    weight: np.ndarray
    """1 where the pulse is to be learnt, 0 where it is only context."""
    start_ms: np.ndarray


def make_example(hearing: SongAnalysis, chart: Chart, spans: Sequence[Span]) -> Example:
    """Return the notes and rests inside `spans` as a lesson. The rest of the chart is unknown."""
    return example_from_features(beat_features(hearing, chart.timing), chart, spans)


def example_from_features(sheet: BeatFeatures, chart: Chart, spans: Sequence[Span]) -> Example:
    taught = sheet.pulses.within(spans)
    played = sheet.pulses.played(chart.notes)
    rows = with_context(np.flatnonzero(taught), len(taught))
    part = slice(rows.start, rows.stop)
    sources, cues = recall(sheet, rows, known=np.zeros_like(taught), writing=taught)
    return Example(
        music=sheet.music(part),
        grade=np.full(len(rows), LEVEL_INDEX[chart.level]),
        recalled=np.append(np.where(taught, played.figures, UNKNOWN), UNKNOWN)[sources],
        cues=cues,
        figures=played.figures[part],
        big=played.big[part].astype(np.float32),
        held=played.held[part].astype(np.float32),
        weight=taught[part].astype(np.float32),
        start_ms=sheet.pulses.start_ms[part],
    )


def with_context(pulses: Sequence[int] | np.ndarray, count: int) -> range:
    """Return the pulses from the first to the last of `pulses`, and those read around them."""
    if not len(pulses):
        return range(0)
    return range(max(pulses[0] - CONTEXT_PULSES, 0), min(pulses[-1] + 1 + CONTEXT_PULSES, count))
