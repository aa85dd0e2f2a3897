"""Judging rolls and swells, which add points and are never missed."""

from inkbeat.chart.criteria import overall_difficulty, swell_hits
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note

# Charts with tricks reach tempos at which a roll would have thousands of ticks a second.
_SHORTEST_TICK_MS = 20.0


class Roll:
    """A roll being judged: a tick every quarter beat, which a strike of either colour takes."""

    def __init__(self, note: Note, beat_ms: float) -> None:
        self.note = note
        self.tick_ms = max(beat_ms / 4, _SHORTEST_TICK_MS)
        self.ticks = round((note.last_ms - note.time_ms) / self.tick_ms) + 1
        self.from_ms = note.time_ms - self.tick_ms / 2
        self.until_ms = self.from_ms + self.ticks * self.tick_ms
        self.taken = 0
        self._last_tick = -1

    def take(self, strike: Strike) -> Grade | None:
        tick = min(int((strike.time_ms - self.from_ms) / self.tick_ms), self.ticks - 1)
        if tick == self._last_tick:
            return None
        self._last_tick, self.taken = tick, self.taken + 1
        return Grade.ROLL_TICK


class Swell:
    """A swell being judged. It bursts after enough strikes of alternating colours.

    In the air, a strike of either colour counts as two.
    """

    def __init__(self, note: Note, hits: int) -> None:
        self.note = note
        self.hits = self.left = max(hits, 1)
        self.from_ms, self.until_ms = note.time_ms, note.last_ms
        self._last_kat: bool | None = None

    def take(self, strike: Strike) -> Grade | None:
        if not self.left or (strike.kat == self._last_kat and strike.source != "air"):
            return None
        self._last_kat, self.left = strike.kat, max(self.left - 1 - (strike.source == "air"), 0)
        return Grade.SWELL_HIT if self.left else Grade.BURST


def bonuses_of(chart: Chart) -> dict[int, Roll | Swell]:
    """Return the chart's rolls and swells, by their indices among its notes."""
    od = overall_difficulty(chart)
    return {
        index: Swell(note, swell_hits(note, od))
        if note.kind is Kind.SWELL
        else Roll(note, chart.timing.tempo_at(note.time_ms).beat_ms)
        for index, note in enumerate(chart.notes)
        if not note.kind.is_hit
    }
