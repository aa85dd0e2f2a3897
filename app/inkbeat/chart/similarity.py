"""Style similarity: how far two runs of notes use the same patterns equally often."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise

from inkbeat.chart.notes import Note
from inkbeat.chart.timing import Timing

_TICKS_PER_BEAT = 12
_MAX_GAP_TICKS = 25


def _colour_place_and_gap(note: Note, following: Note, timing: Timing) -> Hashable:
    tempo = timing.tempo_at(note.time_ms)
    tick_ms = tempo.beat_ms / _TICKS_PER_BEAT
    place = round((note.time_ms - tempo.time_ms) / tick_ms) % _TICKS_PER_BEAT
    gap = min(round((following.time_ms - note.time_ms) / tick_ms), _MAX_GAP_TICKS)
    return note.kind.is_kat, place, gap


def style_similarity(
    notes: Sequence[Note],
    others: Sequence[Note],
    timing: Timing,
    key: Callable[[Note, Note, Timing], Hashable] = _colour_place_and_gap,
) -> float:
    """Return the intersection, from 0 to 1, of two histograms over a note and the one after it.

    `key` gives the bin. By default that is the colour, the place in the beat and the gap.
    """
    ours, theirs = (
        Counter(key(*pair, timing) for pair in pairwise(each)) for each in (notes, others)
    )
    return sum(
        min(ours[each] / ours.total(), theirs[each] / theirs.total()) for each in ours & theirs
    )
