"""The judge, which matches strikes to notes and grades them."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable

from inkbeat.chart.criteria import hp_drain, overall_difficulty
from inkbeat.chart.judging.bonus import bonuses_of
from inkbeat.chart.judging.strikes import BOTH_HANDS_MS, Source, Strike
from inkbeat.chart.judging.tally import Grade, Tally, Verdict
from inkbeat.chart.judging.windows import Windows, windows_at
from inkbeat.chart.model import Chart


class Judge:
    """Grades the strikes of a round as they come. The tally depends only on them and the chart."""

    def __init__(self, chart: Chart, air_leniency: float = 1.0) -> None:
        self.chart, self.air_leniency = chart, air_leniency
        self.strikes: list[Strike] = []
        self.bonuses = bonuses_of(chart)
        self._windows = windows_at(overall_difficulty(chart))
        self._due = deque(index for index, note in enumerate(chart.notes) if note.kind.is_hit)
        self.tally = Tally(len(self._due), hp_drain(chart))
        self._coming = deque(sorted(self.bonuses, key=lambda index: self.bonuses[index].from_ms))
        self._open: list[int] = []
        self._kiai_starts_ms = [span.start_ms for span in chart.kiai]
        self._now_ms = -math.inf
        self._first_hand: tuple[Strike, int] | None = None

    def windows(self, source: Source) -> Windows:
        return self._windows.widened(self.air_leniency) if source == "air" else self._windows

    def advance(self, time_ms: float) -> list[Verdict]:
        """Miss the notes that no strike from `time_ms` on could reach."""
        self._now_ms = max(self._now_ms, time_ms)
        return self._expire(self._now_ms - self.windows("air").ok_ms)

    def strike(self, strike: Strike) -> list[Verdict]:
        """Judge a strike. One that comes out of order counts as made at the latest time so far."""
        self._now_ms = max(self._now_ms, strike.time_ms)
        strike = strike._replace(time_ms=self._now_ms)
        self.strikes.append(strike)
        windows = self.windows(strike.source)
        verdicts = self._expire(strike.time_ms - windows.ok_ms)
        if (struck := self._joined_note(strike)) is not None:
            is_big = self.chart.notes[struck].kind.is_big
            return verdicts + ([self._count(struck, Grade.SECOND_HAND)] if is_big else [])
        index = self._aimed_at(strike, windows)
        error_ms = math.inf if index is None else self._error_ms(strike, index)
        if index is not None and self._matches(strike, index) and abs(error_ms) <= windows.ok_ms:
            grade = Grade.GREAT if abs(error_ms) <= windows.great_ms else Grade.OK
            self._first_hand = strike, index
            return verdicts + self._settle(index, grade, error_ms)
        if indices := self.open_bonuses():
            grades = ((each, self.bonuses[each].take(strike)) for each in indices)
            return verdicts + [self._count(each, grade) for each, grade in grades if grade]
        return verdicts + ([] if index is None else self._settle(index, Grade.MISS))

    def open_bonuses(self) -> list[int]:
        """Return the rolls and swells that are under way at the latest time so far."""
        time_ms = self._now_ms
        while self._coming and self.bonuses[self._coming[0]].from_ms <= time_ms:
            self._open.append(self._coming.popleft())
        self._open = [index for index in self._open if self.bonuses[index].until_ms >= time_ms]
        return self._open

    def finish(self) -> Tally:
        self._expire(math.inf)
        return self.tally

    def _joined_note(self, strike: Strike) -> int | None:
        """Return the note just hit, if this is the other hand landing on it too."""
        first_hand, self._first_hand = self._first_hand, None
        if not first_hand:
            return None
        first, index = first_hand
        joins = (first.kat, first.right) == (strike.kat, not strike.right)
        if not joins or strike.time_ms - first.time_ms > BOTH_HANDS_MS:
            return None
        if self._due and not self.chart.notes[index].kind.is_big:
            nearer = abs(self._error_ms(strike, self._due[0])) <= abs(self._error_ms(strike, index))
            return None if nearer else index
        return index

    def _aimed_at(self, strike: Strike, windows: Windows) -> int | None:
        """Return the first note in reach. The air's wide windows overlap, so there the nearest."""
        in_reach = []
        for index in self._due:
            if -self._error_ms(strike, index) > windows.miss_ms:
                break
            if strike.source != "air":
                return index
            in_reach.append(
                (not self._matches(strike, index), abs(self._error_ms(strike, index)), index)
            )
        return min(in_reach)[-1] if in_reach else None

    def _error_ms(self, strike: Strike, index: int) -> float:
        return strike.time_ms - self.chart.notes[index].time_ms

    def _matches(self, strike: Strike, index: int) -> bool:
        return strike.kat == self.chart.notes[index].kind.is_kat

    def _settle(self, index: int, grade: Grade, error_ms: float = 0.0) -> list[Verdict]:
        verdicts = []
        while (first := self._due.popleft()) != index:
            verdicts.append(self._count(first, Grade.MISS))
        return [*verdicts, self._count(index, grade, error_ms)]

    def _expire(self, before_ms: float) -> list[Verdict]:
        verdicts = []
        while self._due and self.chart.notes[self._due[0]].time_ms < before_ms:
            verdicts.append(self._count(self._due.popleft(), Grade.MISS))
        return verdicts

    def _count(self, index: int, grade: Grade, error_ms: float = 0.0) -> Verdict:
        time_ms = self.chart.notes[index].time_ms
        begun = bisect_right(self._kiai_starts_ms, time_ms)
        verdict = Verdict(index, grade, error_ms)
        self.tally.add(verdict, kiai=begun > 0 and time_ms < self.chart.kiai[begun - 1].end_ms)
        return verdict


def judged(chart: Chart, strikes: Iterable[Strike], air_leniency: float = 1.0) -> Tally:
    """Return the tally of a whole round."""
    judge = Judge(chart, air_leniency)
    for strike in strikes:
        judge.strike(strike)
    return judge.finish()
