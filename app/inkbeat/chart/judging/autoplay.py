"""Autoplay: the strikes of a perfect player."""

from bisect import bisect_left

from inkbeat.chart.criteria import overall_difficulty
from inkbeat.chart.judging.bonus import Roll, bonuses_of
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.windows import windows_at
from inkbeat.chart.model import Chart

_SWELL_GAP_MS = 80.0
_MAX_SWELL_HITS = 1000


def autoplay(chart: Chart) -> list[Strike]:
    """Return strikes in time order, hands alternating and both on big notes."""
    hits = [note for note in chart.notes if note.kind.is_hit]
    strikes = []
    for number, note in enumerate(hits):
        strike = Strike(note.time_ms, note.kind.is_kat, right=number % 2 == 0)
        strikes += [strike, strike._replace(right=not strike.right)][: 1 + note.kind.is_big]

    times_ms = [note.time_ms for note in hits]
    reach_ms = windows_at(overall_difficulty(chart)).ok_ms

    def colour_in_reach(time_ms: float) -> bool | None:
        """Return whether a note that a strike now would take early is kat, if there is one."""
        coming = bisect_left(times_ms, time_ms + 1e-6)
        is_near = coming < len(hits) and times_ms[coming] - time_ms <= reach_ms
        return hits[coming].kind.is_kat if is_near else None

    for bonus in bonuses_of(chart).values():
        start_ms = bonus.note.time_ms
        if isinstance(bonus, Roll):
            for tick in range(bonus.ticks):
                time_ms = start_ms + tick * bonus.tick_ms
                strikes.append(Strike(time_ms, colour_in_reach(time_ms) is False, tick % 2 == 0))
            continue
        count = min(bonus.hits, _MAX_SWELL_HITS)
        gap_ms = min(_SWELL_GAP_MS, (bonus.until_ms - start_ms) / count / 2)
        for hit in range(count):
            strike = Strike(start_ms + hit * gap_ms, kat=hit % 2 == 1, right=hit % 2 == 0)
            if colour_in_reach(strike.time_ms) != strike.kat:
                strikes.append(strike)
    return sorted(strikes, key=lambda strike: strike.time_ms)
