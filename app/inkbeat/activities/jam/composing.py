"""From a sitting's strikes to the finished chart, and to the one that it is compared with."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from inkbeat.activities.jam.draft import JamDraft
from inkbeat.chart.criteria import CRITERIA
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span
from inkbeat.chart.rules import mend
from inkbeat.chart.timing import Timing
from inkbeat.chart.transcribing import MAX_NOTES_PER_S, thinned, transcribe
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.partner.adaptation.continuing import level_allowing
from inkbeat.partner.composer import CHARTER, Partner
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.writing.features import beat_features

log = logging.getLogger(__name__)

FEWEST_NOTES = 8
"""Fewer show no style."""
_LONGEST_REST_BARS = 2
_TICKS_PER_BEAT = 12
_LONGEST_GAP_TICKS = 25


class DrummedOpening(NamedTuple):
    chart: Chart
    """The visitor's notes, at the first level from their own up that allows them."""
    span: Span
    """The bars that are theirs, rests and all."""
    is_mashed: bool

    @property
    def shows_style(self) -> bool:
        return len(self.chart.notes) >= FEWEST_NOTES

    @property
    def is_teachable(self) -> bool:
        return self.shows_style and not self.is_mashed


class SongMaterial(NamedTuple):
    """What the writing needs from the disk. Either may be missing while the library is renewed."""

    hearing: SongAnalysis | None = None
    stock: Chart | None = None
    """The library's own chart, which stands in for a partner that cannot write."""


def read_music(song: Song, level: Level) -> SongMaterial:
    music = SongMaterial()
    try:
        music = SongMaterial(stock=song.chart(level))
        hearing = song.hearing()
        beat_features(hearing, song.timing)
        return music._replace(hearing=hearing)
    except (InputError, OSError) as error:
        log.warning("The partner cannot jam on %s: %s", song.title, error)
        return music


def write_down(sitting: JamDraft, song: Song) -> DrummedOpening:
    timing, level = song.timing, sitting.level
    span = sitting.opening(timing, song.booth_cut)
    notes, _, is_aimed, is_mashed = transcribe(sitting.strikes, timing, span)
    if len(notes) >= FEWEST_NOTES and not is_mashed:
        level = _level_for(Chart("", level, timing, notes), is_aimed=is_aimed)
    is_too_dense = Chart("", level, timing, notes).notes_per_second > MAX_NOTES_PER_S[level]
    notes = (thinned if is_mashed or (is_too_dense and not is_aimed) else mend)(
        notes, timing, level
    )
    # Someone who stopped did not mean the bars after that as rests.
    empty = list(timing.bar_lines(notes[-1].time_ms + 1, span.end_ms - 1)) if notes else []
    if len(empty) >= _LONGEST_REST_BARS:
        span = Span(span.start_ms, empty[0])
    chart = Chart(CRITERIA[level].name, level, timing, notes, charter=CHARTER, ai_assisted=True)
    return DrummedOpening(chart, span, is_mashed)


def _level_for(chart: Chart, *, is_aimed: bool) -> Level:
    levels, needed = list(Level), level_allowing(chart)
    if is_aimed:
        return needed
    # The close notes of someone who is lost are accidents, and no call for a hard chart.
    hardest = levels.index(chart.level) + (chart.notes_per_second > MAX_NOTES_PER_S[chart.level])
    return levels[min(levels.index(needed), hardest)]


def rest_of(drummed: DrummedOpening, cut: Span) -> Span:
    """Return what is left to the partner: everything, if the visitor hardly drummed."""
    return Span(drummed.span.end_ms if drummed.shows_style else cut.start_ms, cut.end_ms)


def write_on(
    partner: Partner | None,
    music: SongMaterial,
    chart: Chart,
    rest: Span,
    *,
    seed: int,
    variety: float,
) -> tuple[Note, ...]:
    """Return the partner's notes for `rest`, or failing that the library's."""
    if partner and music.hearing:
        return tuple(partner.fill(music.hearing, chart, rest, seed=seed, variety=variety))
    stock = music.stock.notes if music.stock else ()
    inside = (n for n in stock if rest.start_ms - 1 <= n.time_ms and n.last_ms < rest.end_ms - 1)
    return mend(inside, chart.timing, chart.level, fixed=chart.notes)


def finished(
    drummed: DrummedOpening, added: Sequence[Note], music: SongMaterial, cut: Span
) -> Chart:
    kiai = (
        Span(max(start_ms, cut.start_ms), min(end_ms, cut.end_ms))
        for start_ms, end_ms in (music.stock.kiai if music.stock else ())
        if start_ms < cut.end_ms and end_ms > cut.start_ms
    )
    notes = sorted([*drummed.chart.notes, *added], key=lambda note: note.time_ms)
    return replace(drummed.chart, notes=tuple(notes), kiai=tuple(kiai))


def likeness(notes: Sequence[Note], others: Sequence[Note], timing: Timing) -> float:
    """Return the overlap, from 0 to 1, in how often each kind of stroke occurs.

    A kind is a colour, a place in the beat and the gap to the next note.
    """
    ours, theirs = _strokes(notes, timing), _strokes(others, timing)
    return sum(
        min(ours[each] / ours.total(), theirs[each] / theirs.total()) for each in ours & theirs
    )


def _strokes(notes: Sequence[Note], timing: Timing) -> Counter[tuple[bool, int, int]]:
    counts: Counter[tuple[bool, int, int]] = Counter()
    for note, following in pairwise(notes):
        tempo = timing.tempo_at(note.time_ms)
        tick_ms = tempo.beat_ms / _TICKS_PER_BEAT
        place = round((note.time_ms - tempo.time_ms) / tick_ms) % _TICKS_PER_BEAT
        gap = min(round((following.time_ms - note.time_ms) / tick_ms), _LONGEST_GAP_TICKS)
        counts[note.kind.is_kat, place, gap] += 1
    return counts
