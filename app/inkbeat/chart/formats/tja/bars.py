"""Laying one chart out as the bars, symbols and commands of a TJA course."""

import math
from bisect import bisect_left, insort
from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from inkbeat.chart.formats.numbers import decimal
from inkbeat.chart.formats.tja.course import HITS, HOLD_END, HOLDS
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Tempo
from inkbeat.scalars import clamp

_SYMBOLS = {kind: symbol for symbol, kind in reversed([*HITS.items(), *HOLDS.items()])}
_EXACT_MS = 0.002
_SNAP_MS = 0.995
"""How far an event may move to reach a plain tick, since notes from osu! lie a little off them."""
_NUDGE_MS = 0.48
"""How far it may move to reach any other slot. With osu!'s rounding, that is still under 1 ms."""
_PLAIN_SLOT_MS = 20
_APART_MS = 2 * _SNAP_MS + 0.1
"""Symbols this far apart can never need the same slot."""
_DIVISORS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 48, 5, 7, 9, 10, 32, 36, 60, 96)
_SHORTEST_BAR_MS = 25
_LONGEST_BAR_MS = 60_000
_RESYNC_MS = 5
"""A new tempo this close to a quarter beat is reached by a delay, rather than by an odd bar."""
_LINE_LENGTH = 192
"""The oldest simulators cut long lines short."""


class _Event(NamedTuple):
    time_ms: float
    is_symbol: bool
    text: str
    note: Note | None = None


def first_bar_ms(chart: Chart) -> float:
    """Return the bar line at or before everything in the chart."""
    first = _writable(chart.timing.tempos[0])
    firsts_ms = [
        each[0][0] + _SNAP_MS / 2 for each in (chart.notes, chart.scrolls, chart.kiai) if each
    ]
    return first.bar_line_before(min([first.time_ms, *firsts_ms]))


class TjaCourseText:
    """The lines between `#START` and `#END`, for a file that starts at `start_ms` and `bpm`."""

    def __init__(self, chart: Chart, start_ms: float, bpm: float) -> None:
        self.lines: list[str] = []
        self.swells: list[Note] = []
        """In the order that `BALLOON` must list them."""
        self._clock_ms, self._bpm, self._beats = start_ms, bpm, Fraction(4)
        self._holding = False
        placed, crowded = _split_crowded(chart.notes)
        events = deque(sorted(_events(chart, placed), key=lambda event: event[:2]))
        crowded_left = deque(crowded)
        last_ms = max(chart.timing.tempos[-1].time_ms, events[-1].time_ms if events else -math.inf)
        for tempo, from_ms, to_ms in _bars(chart, start_ms):
            inside = []
            while events and events[0].time_ms < to_ms - _SNAP_MS - _EXACT_MS:
                inside.append(events.popleft())
            self._bar(tempo, from_ms, to_ms, inside)
            while crowded_left and crowded_left[0].time_ms < to_ms and not self._holding:
                self._write_crowded(crowded_left.popleft())
            if not (events or crowded_left) and to_ms > last_ms:
                break

    def _bar(self, tempo: Tempo, from_ms: float, to_ms: float, events: list[_Event]) -> None:
        if tempo.bpm != self._bpm:
            self._bpm = tempo.bpm
            self.lines.append(f"#BPMCHANGE {decimal(tempo.bpm)}")
        self._move_to(from_ms)
        offsets_ms = [event.time_ms - self._clock_ms for event in events]
        self._measure(_bar_beats(to_ms - from_ms, tempo, max(offsets_ms, default=-math.inf)))
        length_ms = float(self._beats) * tempo.beat_ms
        count, slots = _slots(offsets_ms, length_ms, self._beats)
        symbols, written = ["0"] * count, 0
        for event, slot in zip(events, slots, strict=True):
            if event.is_symbol:
                symbols[slot] = event.text
                self._note_written(event)
            else:
                self._write(symbols[written:slot])
                self.lines.append(event.text)
                written = slot
        self._write(symbols[written:])
        self.lines[-1] += ","
        self._clock_ms += length_ms

    def _write_crowded(self, note: Note) -> None:
        """Write a note that has no slot, in a bar of no length that steps back to its time."""
        back_ms = self._clock_ms
        self.lines.append("#BARLINEOFF")
        self._measure(Fraction(0))
        for event in _note_events(note):
            self._move_to(event.time_ms)
            self.lines.append(event.text)
            self._note_written(event)
        self.lines[-1] += ","
        self._move_to(back_ms)
        self.lines.append("#BARLINEON")

    def _note_written(self, event: _Event) -> None:
        if event.text not in HITS:
            self._holding = event.text != HOLD_END
        if event.note and event.note.kind is Kind.SWELL:
            self.swells.append(event.note)

    def _write(self, symbols: list[str]) -> None:
        for start in range(0, len(symbols), _LINE_LENGTH):
            self.lines.append("".join(symbols[start : start + _LINE_LENGTH]))

    def _move_to(self, time_ms: float) -> None:
        if abs(time_ms - self._clock_ms) > _EXACT_MS:
            seconds = decimal((time_ms - self._clock_ms) / 1000)
            self.lines.append(f"#DELAY {seconds}")
            self._clock_ms += 1000 * float(seconds)

    def _measure(self, beats: Fraction) -> None:
        if beats != self._beats:
            self._beats = beats
            self.lines.append(f"#MEASURE {beats.numerator}/{4 * beats.denominator}")


def _split_crowded(notes: Sequence[Note]) -> tuple[list[Note], list[Note]]:
    """Return the notes that fit in slots, and those that share an instant or overlap a roll."""
    taken_ms: list[float] = []
    placed: list[Note] = []
    crowded: list[Note] = []
    held_until_ms = -math.inf

    def is_free(time_ms: float) -> bool:
        index = bisect_left(taken_ms, time_ms - _APART_MS)
        return index == len(taken_ms) or taken_ms[index] > time_ms + _APART_MS

    for note in sorted(notes, key=lambda note: not note.kind.is_hit):
        times_ms = [event.time_ms for event in _note_events(note)]
        fits = all(map(is_free, times_ms))
        if not note.kind.is_hit:
            fits = fits and held_until_ms < note.time_ms < note.last_ms - _APART_MS
            held_until_ms = note.last_ms if fits else held_until_ms
        (placed if fits else crowded).append(note)
        for time_ms in times_ms if fits else ():
            insort(taken_ms, time_ms)
    return placed, sorted(crowded, key=lambda note: note.time_ms)


def _note_events(note: Note) -> Iterator[_Event]:
    yield _Event(note.time_ms, True, _SYMBOLS[note.kind], note)
    if not note.kind.is_hit:
        yield _Event(note.last_ms, True, HOLD_END)


def _events(chart: Chart, notes: list[Note]) -> Iterator[_Event]:
    for note in notes:
        yield from _note_events(note)
    for time_ms, speed in chart.scrolls:
        yield _Event(time_ms, False, f"#SCROLL {decimal(speed)}")
    for start_ms, end_ms in chart.kiai:
        yield _Event(start_ms, False, "#GOGOSTART")
        yield _Event(end_ms, False, "#GOGOEND")


def _writable(tempo: Tempo) -> Tempo:
    """Round the tempo as it will be written, and keep a gimmick's bars to a sensible length."""
    beats = tempo.beats_per_bar * math.ceil(_SHORTEST_BAR_MS / tempo.bar_ms)
    max_beats = _LONGEST_BAR_MS / tempo.beat_ms
    beats = min(beats, math.floor(max_beats) or max_beats)
    return Tempo(tempo.time_ms, float(decimal(tempo.bpm)), beats)


def _bars(chart: Chart, start_ms: float) -> Iterator[tuple[Tempo, float, float]]:
    """Yield each bar's tempo, start and end, without end. The first is not before `start_ms`."""
    first, *later = map(_writable, chart.timing.tempos)
    lead_bars = math.floor((first.time_ms - start_ms + _EXACT_MS) / first.bar_ms)
    first = first._replace(time_ms=first.time_ms - lead_bars * first.bar_ms)
    for tempo, following in pairwise([first, *later, Tempo(math.inf, 1)]):
        from_ms, bar = tempo.time_ms, 0
        while from_ms < following.time_ms - _EXACT_MS:
            bar += 1
            to_ms = tempo.time_ms + bar * tempo.bar_ms
            if to_ms > following.time_ms - _RESYNC_MS:
                to_ms = following.time_ms
            yield tempo, from_ms, to_ms
            from_ms = to_ms


def _bar_beats(length_ms: float, tempo: Tempo, last_event_ms: float) -> Fraction:
    """Return a bar's length as the plainest fraction that holds its events."""
    if tempo.beats_per_bar % 1 == 0 and abs(length_ms - tempo.bar_ms) < _EXACT_MS:
        return Fraction(int(tempo.beats_per_bar))
    exact = Fraction(length_ms / tempo.beat_ms)
    plain = exact.limit_denominator(192)
    if plain and abs(plain - exact) * tempo.beat_ms < _EXACT_MS:
        return plain
    quarters = Fraction(math.floor(4 * (length_ms + _RESYNC_MS) / tempo.beat_ms), 4)
    overrun_ms = quarters * tempo.beat_ms - length_ms
    if overrun_ms < length_ms / 2 and quarters * tempo.beat_ms > max(last_event_ms + _SNAP_MS, 0):
        return quarters
    return exact.limit_denominator(math.ceil(tempo.beat_ms / _EXACT_MS))


def _slots(offsets_ms: list[float], length_ms: float, beats: Fraction) -> tuple[int, list[int]]:
    """Return the fewest slots to divide a bar into, and the slot of each event."""
    if not offsets_ms:
        return 1, []
    finest = math.ceil(length_ms / (2 * _NUDGE_MS))
    counts = [int(beats * math.lcm(beats.denominator, divisor)) for divisor in _DIVISORS]
    plainest = length_ms / _PLAIN_SLOT_MS if beats.denominator <= 4 else 0
    for slack_ms, limit in ((10 * _EXACT_MS, finest), (_SNAP_MS, plainest), (_NUDGE_MS, finest)):
        for count in counts:
            if count <= limit and all(
                abs(math.remainder(offset, length_ms / count)) <= slack_ms for offset in offsets_ms
            ):
                return count, _nearest_slots(offsets_ms, length_ms, count)
    # Slots of under a millisecond, among which are the usual ticks.
    usual = counts[_DIVISORS.index(12)]
    count = usual * math.ceil(finest / usual) if usual < finest else finest
    return count, _nearest_slots(offsets_ms, length_ms, count)


def _nearest_slots(offsets_ms: list[float], length_ms: float, count: int) -> list[int]:
    return [clamp(round(offset * count / length_ms), 0, count - 1) for offset in offsets_ms]
