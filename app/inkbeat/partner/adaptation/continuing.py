"""Continuing a chart from its last note to the end of the song."""

from dataclasses import replace

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.rules import mend
from inkbeat.partner.composer import Partner
from inkbeat.partner.song_analysis import SongAnalysis

_MAX_REST_BEATS = 16
_AFTER_MS = 1.0
_STRAY_SHARE = 0.1


def opening_spans(chart: Chart) -> list[Span]:
    """Return each note with the rest before it. A rest of many bars is taken as unwritten."""
    return [
        Span(
            note.time_ms - _MAX_REST_BEATS * chart.timing.tempo_at(note.time_ms).beat_ms,
            note.last_ms + _AFTER_MS,
        )
        for note in chart.notes
    ]


def level_allowing(chart: Chart) -> Level:
    """Return the chart's level or, if that level's rules forbid its patterns, one that does not."""
    times_ms = {note.time_ms for note in chart.notes}
    for level in list(Level)[chart.level.rank : -1]:
        mended = mend(chart.notes, chart.timing, level)
        kept = {(note.time_ms, note.kind.is_kat) for note in mended}
        kept &= {(note.time_ms, note.kind.is_kat) for note in chart.notes}
        if len(kept) >= (1 - _STRAY_SHARE) * len(times_ms):
            return level
    return Level.ONI


def continued(
    partner: Partner, analysis: SongAnalysis, chart: Chart, *, seed: int, variety: float
) -> Chart:
    """Return the chart written to the song's end. It gets rolls and swells if it has any."""
    whole = partner.compose(analysis, chart.timing, chart.level, seed=seed, variety=variety)
    if not chart.notes:
        return replace(chart, notes=whole.notes, kiai=chart.kiai or whole.kiai, ai_assisted=True)

    from_ms = max(note.last_ms for note in chart.notes) + _AFTER_MS
    notes = chart.notes
    if not all(note.kind.is_hit for note in notes):
        holds = [note for note in whole.notes if not note.kind.is_hit and note.time_ms >= from_ms]
        notes += mend(holds, chart.timing, chart.level, fixed=notes)
    rest = Span(from_ms, analysis.duration_ms)
    hits = partner.fill(analysis, replace(chart, notes=notes), rest, seed=seed, variety=variety)
    added = sorted([*notes[len(chart.notes) :], *hits], key=lambda note: note.time_ms)

    kiai_from_ms = max([from_ms, *(span.end_ms for span in chart.kiai)])
    return replace(
        chart,
        notes=(*chart.notes, *added),
        kiai=(*chart.kiai, *(span for span in whole.kiai if span.start_ms > kiai_from_ms)),
        ai_assisted=chart.ai_assisted or bool(added),
    )
