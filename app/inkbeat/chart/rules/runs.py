"""Gaps and runs of notes, measured in the beats of the ranking criteria."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from inkbeat.chart.criteria import ONI_NO_FINISHER_GAP, beat_scale
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Note
from inkbeat.chart.timing import Tempo, Timing

SLACK_MS = 2.0
"""An `.osu` file rounds both ends of a gap to whole milliseconds."""


@dataclass(slots=True, eq=False)
class TimedNote:
    """A note with the tempo that it falls under."""

    note: Note
    tempo: Tempo
    beat_ms: float
    """The criteria's beat: the song's, doubled or halved where its tempo is extreme."""
    is_hit: bool
    fixed: bool = False

    def within(self, beats: float, later: "TimedNote") -> bool:
        return later.note.time_ms - self.note.time_ms <= beats * self.beat_ms + SLACK_MS

    def runs_into(self, beats: float, later: "TimedNote") -> bool:
        """Say whether both are hits, close enough to be in one run at a gap of `beats`."""
        return self.is_hit and later.is_hit and self.within(beats, later)

    def closer_than(self, beats: float, later: "TimedNote") -> bool:
        return later.note.time_ms - self.note.time_ms < beats * self.beat_ms - SLACK_MS

    def ends_closer_than(self, beats: float, later: "TimedNote") -> bool:
        return later.note.time_ms - self.note.last_ms < beats * self.beat_ms - SLACK_MS


def timed(notes: Iterable[Note], timing: Timing, *, fixed: bool = False) -> list[TimedNote]:
    result = []
    from_ms = until_ms = math.inf
    for note in notes:
        # A file may round a note to just before the tempo that it starts.
        if not from_ms <= (time_ms := note.time_ms + 1) < until_ms:
            from_ms, until_ms = time_ms, timing.steady_until(time_ms)
            tempo = timing.tempo_at(time_ms)
            beat_ms = tempo.beat_ms * beat_scale(tempo.bpm)
        result.append(TimedNote(note, tempo, beat_ms, note.kind.is_hit, fixed))
    return result


def run_end(notes: Sequence[TimedNote], start: int, gap: float) -> int:
    """Return the index after the run of hits, at most `gap` apart, that begins at `start`."""
    end = start + 1
    while end < len(notes) and notes[end - 1].runs_into(gap, notes[end]):
        end += 1
    return end


def runs(notes: Sequence[TimedNote], gap: float) -> Iterator[tuple[int, int]]:
    """Yield the start and end indices of each run of two or more hits at most `gap` apart."""
    start = 0
    while start < len(notes):
        end = run_end(notes, start, gap)
        if end - start > 1:
            yield start, end
        start = end


def misplaced_finishers(run: Sequence[TimedNote], level: Level) -> list[TimedNote]:
    """Return the big notes that may not stand where they do in a quick run."""
    finishers = [each for each in run if each.note.kind.is_big]
    if level is Level.ONI and finishers and finishers[-1] is run[-1]:
        before, last = run[-2:]
        opposite = before.note.kind.is_kat != last.note.kind.is_kat
        if opposite and not before.within(ONI_NO_FINISHER_GAP, last):
            finishers.pop()
    return finishers
