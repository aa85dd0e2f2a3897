"""A chart described in text and JSON, for `inkbeat inspect`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from inkbeat.chart.formats.credits import credit, one_line
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind
from inkbeat.chart.rules import Violation, star_rating, violations
from inkbeat.chart.rules.stars import is_quick_to_rate
from inkbeat.chart.timing import Tempo

_LISTED_VIOLATIONS = 5


def format_time(time_ms: float, *, places: int = 0) -> str:
    """Return a time as 1:05, or with three places as 1:05.250."""
    minutes, seconds = divmod(round(abs(time_ms) / 1000, places), 60)
    width = 3 + places if places else 2
    return f"{'-' if time_ms < 0 else ''}{minutes:.0f}:{seconds:0{width}.{places}f}"


def main_tempo(chart: Chart) -> Tempo:
    """Return the first tempo at the BPM that has the most notes."""
    counts = Counter(chart.timing.tempo_at(note.time_ms).bpm for note in chart.notes)
    return max(chart.timing.tempos, key=lambda tempo: counts[tempo.bpm])


def song_line(chart_set: ChartSet) -> str:
    return one_line(" — ".join(filter(None, (chart_set.title, chart_set.artist))))


def chart_line(chart: Chart) -> str:
    return one_line(f"{chart.name}, by {credit(chart)}" if credit(chart) else chart.name)


def statistics_line(chart: Chart) -> str:
    length_ms = max((note.last_ms for note in chart.notes), default=0)
    bpms = [round(tempo.bpm, 2) for tempo in chart.timing.tempos]
    tempo = f"{round(main_tempo(chart).bpm, 2):g} BPM"
    if min(bpms) < max(bpms):
        tempo += f" ({min(bpms):g} to {max(bpms):g})"
    notes = f"{len(chart.notes):,} notes ({chart.notes_per_second:.1f} a second)"
    stars = f"{star_rating(chart):.2f} stars" if is_quick_to_rate(chart) else "too uniform to rate"
    return f"{format_time(length_ms)} long, {tempo}, {notes}, {stars}"


def report(chart: Chart, *, every_violation: bool) -> Iterator[str]:
    """Yield the lines that `inkbeat inspect` prints for one difficulty."""
    counts = Counter(note.kind for note in chart.notes)
    kinds = (f"{counts[kind]} {kind.value.replace('_', ' ')}" for kind in Kind if counts[kind])
    found = violations(chart)
    broken = [violation for violation in found if violation.bold]
    yield chart_line(chart)
    yield f"  {statistics_line(chart)}"
    if counts:
        yield f"  {', '.join(kinds)}"
    yield (
        f"  Rule violations at {chart.level.value.title()}: {len(broken)};"
        f" departures from guidance: {len(found) - len(broken)}"
    )
    yield from map(_violation_line, found if every_violation else broken[:_LISTED_VIOLATIONS])
    if not every_violation and len(broken) > _LISTED_VIOLATIONS:
        yield f"    and {len(broken) - _LISTED_VIOLATIONS} more (--violations lists them all)"


def note_list(chart: Chart) -> dict[str, Any]:
    """Return one entry of `inkbeat inspect --json`."""
    notes = [
        {
            "ms": round(note.time_ms, 3),
            "kind": note.kind.value,
            "end_ms": None if note.end_ms is None else round(note.end_ms, 3),
        }
        for note in chart.notes
    ]
    return {"name": chart.name, "notes": notes}


def _violation_line(violation: Violation) -> str:
    weight = "rule" if violation.bold else "guidance"
    return f"    {format_time(violation.time_ms, places=3)}  {weight}: {violation.message}"
