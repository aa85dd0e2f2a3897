"""Making generated notes obey the rules, with few changes and none to the visitor's notes."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import pairwise

from inkbeat.chart.criteria import CRITERIA, LONGEST_HARD_RUN, ONI_NO_FINISHER_GAP, Criteria
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Note, hit_kind
from inkbeat.chart.rules.runs import SLACK_MS, TimedNote, misplaced_finishers, run_end, runs, timed
from inkbeat.chart.timing import Timing

_REACH_MS = 6_000
"""No rule links notes further apart than a run and a rest at the slowest beat."""
_SHORTEST_HOLD_BEATS = 1 / 4
_DIVISORS = (1, 2, 3, 4, 6, 8)


def mend(
    notes: Iterable[Note], timing: Timing, level: Level, *, fixed: Iterable[Note] = ()
) -> tuple[Note, ...]:
    """Return `notes` changed so that, among the `fixed` ones, they cause no broken rule.

    Notes are recoloured, made small or shortened where that is enough, and otherwise dropped,
    those on weak beats first. None is moved, and the fixed notes are not returned.
    """
    generated = timed(notes, timing)
    if not generated:
        return ()
    from_ms = min(each.note.time_ms for each in generated) - _REACH_MS
    to_ms = max(each.note.last_ms for each in generated) + _REACH_MS
    near = (note for note in fixed if note.time_ms <= to_ms and note.last_ms >= from_ms)
    merged = sorted([*timed(near, timing, fixed=True), *generated], key=_time_ms)
    criteria = CRITERIA[level]

    merged = _outside_fixed_holds(merged, criteria)
    merged = _thinned(merged, lambda before, after: _clash(before, after, level, criteria))
    merged = _with_short_holds(merged, criteria)
    if level in (Level.EASY, Level.NORMAL):
        merged = _apart_from_mixed_colours(merged, criteria)
    if level is Level.EASY:
        merged = _with_rests(merged, criteria)
    if level is Level.HARD:
        merged = _with_short_runs(merged, criteria)
    for start, end in runs(merged, criteria.quick_gap):
        _recolour_run(merged[start:end], level)
    return tuple(each.note for each in merged if not each.fixed)


def _time_ms(each: TimedNote) -> float:
    return each.note.time_ms


def _weakness(each: TimedNote) -> int:
    """Return 0 for a note on the beat, and more for each finer tick."""
    since_ms, beat_ms = each.note.time_ms - each.tempo.time_ms, each.tempo.beat_ms
    for rank, divisor in enumerate(_DIVISORS):
        if abs(math.remainder(since_ms, beat_ms / divisor)) <= SLACK_MS:
            return rank
    return len(_DIVISORS)


def _outside_fixed_holds(notes: list[TimedNote], criteria: Criteria) -> list[TimedNote]:
    kept, hold = [], None
    for each in notes:
        if each.fixed or hold is None or not hold.ends_closer_than(criteria.smallest_gap, each):
            kept.append(each)
        if each.fixed and not each.is_hit and (not hold or each.note.last_ms > hold.note.last_ms):
            hold = each
    return kept


def _clash(before: TimedNote, after: TimedNote, level: Level, criteria: Criteria) -> bool:
    """Say whether two neighbours break a rule that only dropping one of them can mend."""
    if before.closer_than(criteria.smallest_gap, after):
        return True
    if before.fixed and before.note.kind.is_big and before.runs_into(criteria.quick_gap, after):
        return True
    lead = ONI_NO_FINISHER_GAP if level is Level.ONI else criteria.quick_gap
    return after.fixed and after.note.kind.is_big and before.runs_into(lead, after)


def _thinned(
    notes: list[TimedNote], clash: Callable[[TimedNote, TimedNote], bool]
) -> list[TimedNote]:
    """Keep the fixed notes, then each other one that fits, from the strongest beats down."""
    if not any(clash(before, after) for before, after in pairwise(notes)):
        return notes
    kept = [each for each in notes if each.fixed]
    for each in sorted((each for each in notes if not each.fixed), key=_weakness):
        index = bisect_left(kept, each.note.time_ms, key=_time_ms)
        if index and clash(kept[index - 1], each):
            continue
        if index == len(kept) or not clash(each, kept[index]):
            kept.insert(index, each)
    return kept


def _with_short_holds(notes: list[TimedNote], criteria: Criteria) -> list[TimedNote]:
    """End each roll and swell in time for the next note, and drop it if little is left."""
    dropped = set()
    for hold, after in pairwise(notes):
        if hold.is_hit or hold.fixed or not hold.ends_closer_than(criteria.smallest_gap, after):
            continue
        end_ms = after.note.time_ms - max(criteria.smallest_gap, 1 / 4) * hold.beat_ms
        hold.note = hold.note._replace(end_ms=end_ms, hits=None)
        if end_ms - hold.note.time_ms < _SHORTEST_HOLD_BEATS * hold.beat_ms - SLACK_MS:
            dropped.add(hold)
    return [each for each in notes if each not in dropped]


def _apart_from_mixed_colours(notes: list[TimedNote], criteria: Criteria) -> list[TimedNote]:
    """Cut a run next to the fixed notes in it, if they are not of one colour."""
    dropped = set()
    for start, end in runs(notes, criteria.quick_gap):
        run = notes[start:end]
        if len({each.note.kind.is_kat for each in run if each.fixed}) > 1:
            for before, after in pairwise(run):
                if before.fixed != after.fixed:
                    dropped.add(after if before.fixed else before)
    return [each for each in notes if each not in dropped]


def _with_rests(notes: list[TimedNote], criteria: Criteria) -> list[TimedNote]:
    """Clear the rest after each run, or else undo the run, whichever drops fewer notes."""
    kept: list[TimedNote] = []
    run_tail: TimedNote | None = None

    def breaks_rest(each: TimedNote) -> bool:
        return run_tail is not None and not each.fixed and run_tail.closer_than(criteria.rest, each)

    start = 0
    while start < len(notes):
        if breaks_rest(notes[start]):
            start += 1
            continue
        end = rest_end = run_end(notes, start, criteria.quick_gap)
        run = notes[start:end]
        if len(run) > 1:
            while rest_end < len(notes) and run[-1].closer_than(criteria.rest, notes[rest_end]):
                rest_end += 1
            in_rest = notes[end:rest_end]
            if in_rest:
                undone = _thinned(run, lambda a, b: a.within(criteria.quick_gap, b))
                if any(each.fixed for each in in_rest) or len(run) - len(undone) <= len(in_rest):
                    run = undone
        for each in run:
            if kept and kept[-1].runs_into(criteria.quick_gap, each):
                run_tail = each
            elif breaks_rest(each):
                continue
            kept.append(each)
        start = end
    return kept


def _with_short_runs(notes: list[TimedNote], criteria: Criteria) -> list[TimedNote]:
    """Break long runs at as few notes as possible, and among those at the weakest."""
    dropped = set()
    for start, end in runs(notes, criteria.quick_gap):
        while end - start > LONGEST_HARD_RUN:
            latest = start + LONGEST_HARD_RUN
            earliest = start + (end - start) % (LONGEST_HARD_RUN + 1)
            free = [index for index in range(start, latest + 1) if not notes[index].fixed]
            if not free:
                start += 1
                continue
            cut = max(free, key=lambda at: (min(at, earliest), _weakness(notes[at]), at))
            dropped.add(notes[cut])
            start = cut + 1
    return [each for each in notes if each not in dropped]


def _recolour_run(run: list[TimedNote], level: Level) -> None:
    """Make a quick run's notes small, and of the colours that the level asks for."""
    last = run[-1]
    if level in (Level.EASY, Level.NORMAL):
        kats = [each.note.kind.is_kat for each in [one for one in run if one.fixed] or run]
        kat = kats[0] if 2 * sum(kats) == len(kats) else 2 * sum(kats) > len(kats)
        for each in run:
            _recolour(each, kat=kat)
    elif level is Level.ONI and last.fixed and last.note.kind.is_big:
        _recolour(run[-2], kat=not last.note.kind.is_kat)
    for each in misplaced_finishers(run, level):
        _recolour(each, kat=each.note.kind.is_kat)


def _recolour(each: TimedNote, *, kat: bool) -> None:
    if not each.fixed:
        each.note = each.note._replace(kind=hit_kind(kat=kat, big=False))
