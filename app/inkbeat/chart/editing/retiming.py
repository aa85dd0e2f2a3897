"""Corrections of tempo, offset and metre. Each is one undo step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.note_array import SAME_MS, concatenated, time_sorted
from inkbeat.chart.editing.spans import joined
from inkbeat.chart.editing.tempo_map import Times
from inkbeat.chart.model import Scroll
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Tempo, Timing

MIN_BPM, MAX_BPM = 30.0, 480.0
MIN_TAPS = 6


def shift(document: ChartDocument, by_ms: float) -> bool:
    """Move the whole grid, and everything on it."""
    tempos = [each._replace(time_ms=each.time_ms + by_ms) for each in document.header.timing.tempos]
    return _move_with_grid(document, tempos, lambda times_ms: np.add(times_ms, by_ms))


def set_bpm(document: ChartDocument, time_ms: float, bpm: float) -> bool:
    """Change the tempo that holds at a time. Its notes stay on their ticks."""
    if not MIN_BPM <= bpm <= MAX_BPM:
        return False
    tempo_map, tempos = document.tempo_map, list(document.header.timing.tempos)
    index = int(tempo_map.tempo_index(time_ms))
    old, tempos[index] = tempos[index], tempos[index]._replace(bpm=bpm)

    def stretched(times_ms: ArrayLike) -> Times:
        moved_ms = old.time_ms + np.subtract(times_ms, old.time_ms) * old.bpm / bpm
        return np.where(tempo_map.tempo_index(times_ms) == index, moved_ms, times_ms)

    return bpm != old.bpm and _move_with_grid(document, tempos, stretched)


def scale_bpm(document: ChartDocument, time_ms: float, factor: float) -> bool:
    """Count the same music twice or half as fast. The notes stay where they sound."""
    bpm = factor * document.header.timing.tempo_at(time_ms).bpm
    return MIN_BPM <= bpm <= MAX_BPM and _change_tempo(document, time_ms, bpm=bpm)


def set_metre(document: ChartDocument, time_ms: float, beats_per_bar: float) -> bool:
    return _change_tempo(document, time_ms, beats_per_bar=beats_per_bar)


def start_bar_at(document: ChartDocument, time_ms: float) -> bool:
    """Move the bar lines of the tempo at a time so that one falls there. The notes stay."""
    tempo = document.header.timing.tempo_at(time_ms + SAME_MS)
    past_line_ms = time_ms - tempo.bar_line_before(time_ms)
    return _change_tempo(document, time_ms, time_ms=tempo.time_ms + past_line_ms)


def toggle_tempo_change(document: ChartDocument, time_ms: float) -> bool:
    """Add a tempo change at a time, or remove the one that is there."""
    timing = document.header.timing
    tempos = [tempo for tempo in timing.tempos if abs(tempo.time_ms - time_ms) > SAME_MS]
    if len(tempos) == len(timing.tempos):
        tempos = sorted([*tempos, timing.tempo_at(time_ms)._replace(time_ms=time_ms)])
    return bool(tempos) and document.change_header(timing=Timing(tuple(tempos)))


def tapped_bpm(taps_ms: Sequence[float]) -> float | None:
    """Return the tempo of taps on successive beats, once there are enough of them."""
    if len(taps_ms) < MIN_TAPS:
        return None
    beat_ms = np.polyfit(np.arange(len(taps_ms)), taps_ms, 1)[0]
    return round(60_000 / float(beat_ms), 1) if beat_ms > 1 else None


def _change_tempo(document: ChartDocument, at_ms: float, **changes: float) -> bool:
    tempos, index = list(document.header.timing.tempos), int(document.tempo_map.tempo_index(at_ms))
    tempos[index] = tempos[index]._replace(**changes)
    return document.change_header(timing=Timing(tuple(sorted(tempos))))


def _move_with_grid(
    document: ChartDocument, tempos: list[Tempo], moved: Callable[[ArrayLike], Times]
) -> bool:
    header, rows, proposal = document.header, concatenated(document.array), document.proposal
    rows["time_ms"] = moved(rows["time_ms"])
    rows["last_ms"] = np.maximum(moved(rows["last_ms"]), rows["time_ms"])
    scrolls_ms = moved([scroll.time_ms for scroll in header.scrolls]).tolist()
    header = replace(
        header,
        timing=Timing(tuple(tempos)),
        kiai=joined(Span(*sorted(moved(span).tolist())) for span in header.kiai),
        scrolls=tuple(sorted(map(Scroll, scrolls_ms, (each.speed for each in header.scrolls)))),
    )
    proposal = proposal and proposal._replace(span=Span(*sorted(moved(proposal.span).tolist())))
    return document.change(proposal, time_sorted(rows), header)
