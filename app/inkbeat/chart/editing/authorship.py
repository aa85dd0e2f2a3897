"""The spans of a chart that the visitor wrote or corrected, which the partner may learn from."""

import numpy as np
from numpy.typing import NDArray

from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.chart.editing.spans import joined, merged, without
from inkbeat.chart.notes import Span

MAX_REST_BEATS = 8
"""A longer gap between two of the visitor's notes is song that they have not written."""


def written_spans(document: ChartDocument) -> tuple[Span, ...]:
    """Return what the visitor wrote or corrected, with its rests, from the notes as they stand.

    That is each run of their own notes, in whole beats, and each bar of someone else's in which
    they added, changed or deleted a note. Bars with proposals count once those are decided on.
    """
    rows, tempo_map, times_ms = document.array, document.tempo_map, document.times_ms
    is_own, undecided = (
        rows["author"] == NoteAuthor.VISITOR.value,
        rows["author"] == NoteAuthor.PROPOSED.value,
    )
    # A bar has both their notes and someone else's if the author changes inside it.
    changes = np.flatnonzero(np.diff(is_own))
    before, after = (tempo_map.bars_around(times_ms[changes + step])[0] for step in (0, 1))
    corrected_ms = np.sort(
        np.append(times_ms[rows["reviewed"]], times_ms[changes[before == after]])
    )
    runs = _own_runs(document, np.flatnonzero(is_own))
    spans = joined([*runs, *merged(*tempo_map.bars_around(corrected_ms))])
    for hole in merged(*tempo_map.bars_around(times_ms[undecided])):
        spans = without(spans, hole)
    return spans


def _own_runs(document: ChartDocument, indices: NDArray[np.intp]) -> tuple[Span, ...]:
    rows, tempo_map = document.array, document.tempo_map
    times_ms, lasts_ms = rows["time_ms"][indices], rows["last_ms"][indices]
    starts_ms, ends_ms = tempo_map.beats_around(times_ms)[0], tempo_map.beats_around(lasts_ms)[1]
    gaps = tempo_map.beats(times_ms[1:] - SAME_MS) - tempo_map.beats(lasts_ms[:-1])
    is_rest = (gaps <= MAX_REST_BEATS) & (np.diff(indices) == 1)
    ends_ms[:-1] = np.where(is_rest, np.maximum(starts_ms[1:], ends_ms[:-1]), ends_ms[:-1])
    return merged(starts_ms, ends_ms)
