"""Finding where a chart departs from the ranking criteria."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from inkbeat.chart.criteria import CRITERIA, LONGEST_HARD_RUN, Criteria, beat_scale, is_inner_oni
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind
from inkbeat.chart.rules.runs import SLACK_MS, TimedNote, misplaced_finishers, runs, timed

_SHORTEST_KIAI_BEATS = 4


class Violation(NamedTuple):
    """One place where a chart breaks a rule of the ranking criteria, or departs from guidance."""

    time_ms: float
    message: str
    bold: bool
    """True for a rule, which the criteria print in bold, and false for guidance."""


def violations(chart: Chart) -> list[Violation]:
    """Return the chart's violations in time order."""
    notes = timed(chart.notes, chart.timing)
    criteria = CRITERIA[chart.level]
    if chart.level is Level.EASY and _swings(notes):
        criteria = criteria._replace(smallest_gap=1 / 3)
    found = [*_around_holds(notes, criteria), *_kiai_flashes(chart)]
    if not is_inner_oni(chart):
        found += _close_notes(notes, criteria)
        found += _quick_runs(notes, chart.level, criteria)
        found += _long_runs(notes, criteria)
        found += _missing_rests(notes, chart.level, criteria)
    return sorted(found, key=lambda violation: violation.time_ms)


def _beats(beats: float, where: TimedNote) -> str:
    """Name a gap of the criteria in the song's own beats, as mappers do: 1/4, 3/1."""
    return _fraction(beats, beat_scale(where.tempo.bpm))


@cache
def _fraction(beats: float, scale: float) -> str:
    gap = Fraction(round(beats * 24), 24) * Fraction(scale)
    return f"{gap.numerator}/{gap.denominator}"


def _swings(notes: Sequence[TimedNote]) -> bool:
    """Say whether more notes lie on thirds of a beat than on its halves and quarters."""
    votes = 0
    for each in notes:
        twelfth = round(12 * (each.note.time_ms - each.tempo.time_ms) / each.tempo.beat_ms) % 12
        votes += (twelfth in (4, 8)) - (twelfth in (3, 6, 9))
    return votes > 0


def _close_notes(notes: Sequence[TimedNote], criteria: Criteria) -> Iterator[Violation]:
    for before, after in pairwise(notes):
        if before.closer_than(criteria.smallest_gap, after):
            gap = _beats(criteria.smallest_gap, before)
            yield Violation(after.note.time_ms, f"Notes are closer than {gap} beat", True)


def _quick_runs(
    notes: Sequence[TimedNote], level: Level, criteria: Criteria
) -> Iterator[Violation]:
    for start, end in runs(notes, criteria.quick_gap):
        run = notes[start:end]
        found = [(each, "has a big note", True) for each in misplaced_finishers(run, level)]
        changes = [b for a, b in pairwise(run) if a.note.kind.is_kat != b.note.kind.is_kat]
        if changes and level in (Level.EASY, Level.NORMAL):
            found.append((changes[0], "changes colour", True))
        after = notes[end] if end < len(notes) else None
        if level is Level.EASY and after and run[-1].closer_than(criteria.rest, after):
            rest = _beats(criteria.rest, run[-1])
            found.append((after, f"needs a {rest} rest after it", True))
        if level is Level.HARD and len(run) > LONGEST_HARD_RUN:
            found.append((run[LONGEST_HARD_RUN], f"has more than {LONGEST_HARD_RUN} notes", True))
        if level is Level.HARD and len(run) > 3 and changes not in ([], run[1:2], run[-1:]):
            found.append((run[0], "should change colour only once, at either end", False))
        for where, cause, bold in found:
            gap = _beats(criteria.quick_gap, run[0])
            yield Violation(where.note.time_ms, f"A run at {gap} beat {cause}", bold)


def _long_runs(notes: Sequence[TimedNote], criteria: Criteria) -> Iterator[Violation]:
    for gap, limit in criteria.longest_runs:
        for start, end in runs(notes, gap):
            if end - start > limit:
                message = f"A run at {_beats(gap, notes[start])} beat has more than {limit} notes"
                yield Violation(notes[start + limit].note.time_ms, message, False)


def _missing_rests(
    notes: Sequence[TimedNote], level: Level, criteria: Criteria
) -> Iterator[Violation]:
    rested, whole_beats = (notes[0] if notes else None), 0
    for before, after in pairwise(notes):
        whole_beats = 0 if before.closer_than(1, after) else whole_beats + 1
        eased = level is Level.HARD and whole_beats >= 3
        if eased or not before.closer_than(criteria.rest, after):
            rested = after
        elif rested and not rested.within(criteria.rest_every, after):
            beats = criteria.rest_every * beat_scale(rested.tempo.bpm)
            message = f"No {_beats(criteria.rest, rested)} rest for over {beats:g} beats"
            yield Violation(after.note.time_ms, message, False)
            rested = after


def _around_holds(notes: Sequence[TimedNote], criteria: Criteria) -> Iterator[Violation]:
    held_until_ms = -math.inf
    for before, after in pairwise(notes):
        held_until_ms = max(held_until_ms, before.note.last_ms)
        time_ms, gap = after.note.time_ms, criteria.gap_before_swell
        if time_ms < held_until_ms - SLACK_MS:
            yield Violation(time_ms, "A note lies inside a roll or swell", False)
        elif after.note.kind is Kind.SWELL and before.ends_closer_than(gap, after):
            yield Violation(time_ms, f"A swell needs {_beats(gap, before)} beat before it", False)


def _kiai_flashes(chart: Chart) -> Iterator[Violation]:
    for start_ms, end_ms in chart.kiai:
        shortest_ms = _SHORTEST_KIAI_BEATS * chart.timing.tempo_at(start_ms).beat_ms
        if end_ms - start_ms < shortest_ms - SLACK_MS:
            yield Violation(start_ms, f"Kiai lasts under {_SHORTEST_KIAI_BEATS} beats", False)
