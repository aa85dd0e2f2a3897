"""One run of the writer over a stretch of a song."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.partner.graph import Graph
from inkbeat.partner.writing.choosing import Chooser
from inkbeat.partner.writing.figures import EMPTY, UNKNOWN
from inkbeat.partner.writing.lesson import GRADES
from inkbeat.partner.writing.pulses import Played
from inkbeat.partner.writing.recall import recall
from inkbeat.partner.writing.sheet import Sheet

_LONGEST_REST_PULSES = 8
"""A longer stretch without notes is taken as not yet written."""


class Reading(NamedTuple):
    """What the writer makes of the music alone. The arrays are (charts, pulses, any)."""

    rows: range
    context: np.ndarray
    odds: np.ndarray
    ornaments: np.ndarray

    def part(self, rows: range) -> "Reading":
        part = slice(rows.start - self.rows.start, rows.stop - self.rows.start)
        return Reading(rows, self.context[:, part], self.odds[:, part], self.ornaments[:, part])


def read(graph: Graph, sheet: Sheet, rows: range, levels: Sequence[Level]) -> Reading:
    music = sheet.music(slice(rows.start, rows.stop))
    grades = np.array([[GRADES[level]] * len(rows) for level in levels])
    return Reading(rows, *graph.run(music=np.stack([music] * len(levels)), grade=grades))


def written_so_far(played: Played, rows: range) -> np.ndarray:
    """Return each pulse's figure, or UNKNOWN inside `rows` and where nothing has been written."""
    marked = (played.figures != EMPTY) | played.held[:, 0]
    marked[rows.start] = True
    places = np.flatnonzero(marked)
    pulses = np.arange(len(marked))
    following = np.searchsorted(places, pulses)
    bounds = np.concatenate([[-np.inf], places, [np.inf]])
    known = marked | (bounds[following + 1] - bounds[following] <= _LONGEST_REST_PULSES)
    known[rows.start : rows.stop] = False
    return np.where(known, played.figures, UNKNOWN)


def write(
    graph: Graph, sheet: Sheet, reading: Reading, rows: range, given: np.ndarray, chooser: Chooser
) -> np.ndarray:
    """Return (charts, pulses) figures for `rows`. `given` has a figure or UNKNOWN for each pulse.

    The LSTM first runs through the pulses of `reading` that come before `rows`.
    """
    charts, _, width = reading.context.shape
    lead = rows.start - reading.rows.start
    writing = np.zeros(len(given), bool)
    writing[rows.start : rows.stop] = True
    sources, cues = recall(
        sheet, range(reading.rows.start, rows.stop), known=given != UNKNOWN, writing=writing
    )
    all_cues = np.stack([cues] * charts)
    figures = np.stack([np.append(given, UNKNOWN)] * charts)
    hidden = cell = np.zeros((1, charts, width), np.float32)
    for step, row in enumerate(rows):
        part = slice(lead + step if step else 0, lead + step + 1)
        odds, hidden, cell = graph.run(
            context=reading.context[:, part],
            odds=reading.odds[:, part],
            recalled=figures[:, sources[part]],
            cues=all_cues[:, part],
            hidden=hidden,
            cell=cell,
        )
        figures[:, row] = chooser.choose(step, odds[:, -1])
    return figures[:, rows.start : rows.stop]
