"""Which stretches of a chart show the visitor's taste, and so may be learnt from."""

import numpy as np
from numpy.typing import NDArray

from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.note_array import SAME_MS, NoteAuthor
from inkbeat.chart.editing.spans import joined, without
from inkbeat.chart.editing.tempo_map import Times
from inkbeat.chart.notes import Span

LONGEST_REST_BEATS = 8
"""A longer gap between two of the visitor's notes is song that they have not written."""


def written_spans(document: ChartDocument) -> tuple[Span, ...]:
    """Return what the visitor wrote or corrected, with its rests, from the notes as they stand.

    That is each run of their own notes, in whole beats, and each bar of someone else's in which
    they added, changed or deleted a note. Bars with proposals count once those are decided on.
    """
    rows, ruler, times_ms = document.rows, document.ruler, document.times_ms
    own, undecided = (
        np.flatnonzero(rows["author"] == author.value)
        for author in (NoteAuthor.VISITOR, NoteAuthor.PROPOSED)
    )
    own_ms = times_ms[own]
    bars_ms = np.subtract(ruler.bars_around(own_ms), SAME_MS)
    notes, own_notes = (np.diff(ms.searchsorted(bars_ms), axis=0)[0] for ms in (times_ms, own_ms))
    corrected_ms = np.sort(np.append(times_ms[rows["reviewed"]], own_ms[notes > own_notes]))
    spans = joined([*_own_runs(document, own), *_merged(*ruler.bars_around(corrected_ms))])
    for hole in _merged(*ruler.bars_around(times_ms[undecided])):
        spans = without(spans, hole)
    return spans


def _own_runs(document: ChartDocument, places: NDArray[np.intp]) -> list[Span]:
    rows, ruler = document.rows, document.ruler
    times_ms, lasts_ms = rows["time_ms"][places], rows["last_ms"][places]
    starts_ms, ends_ms = ruler.beats_around(times_ms)[0], ruler.beats_around(lasts_ms)[1]
    gaps = ruler.beats(times_ms[1:] - SAME_MS) - ruler.beats(lasts_ms[:-1])
    is_rest = (gaps <= LONGEST_REST_BEATS) & (np.diff(places) == 1)
    ends_ms[:-1] = np.where(is_rest, np.maximum(starts_ms[1:], ends_ms[:-1]), ends_ms[:-1])
    return _merged(starts_ms, ends_ms)


def _merged(starts_ms: Times, ends_ms: Times) -> list[Span]:
    if not len(starts_ms):
        return []
    ends_ms = np.maximum.accumulate(ends_ms)
    breaks = starts_ms[1:] > ends_ms[:-1] + SAME_MS
    firsts, lasts = starts_ms[np.append(True, breaks)], ends_ms[np.append(breaks, True)]
    return list(map(Span, firsts.tolist(), lasts.tolist()))
