"""Timing one TJA course: the symbols and commands between `#START` and `#END`."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from inkbeat.chart.formats.limits import MAX_NOTES, check_time, line_error, too_many_notes
from inkbeat.chart.formats.numbers import DECIMAL, leading_number
from inkbeat.chart.model import Scroll
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo

HITS = {
    "1": Kind.DON,
    "2": Kind.KAT,
    "3": Kind.BIG_DON,
    "4": Kind.BIG_KAT,
    "A": Kind.BIG_DON,
    "B": Kind.BIG_KAT,
    "G": Kind.BIG_DON,  # OpenTaiko's purple note, which is struck with both hands.
}
# D, H and I are OpenTaiko's fuse balloon and its two extra rolls.
HOLDS = {
    "5": Kind.ROLL,
    "6": Kind.BIG_ROLL,
    "7": Kind.SWELL,
    "9": Kind.SWELL,
    "D": Kind.SWELL,
    "H": Kind.BIG_ROLL,
    "I": Kind.ROLL,
}
HOLD_END = "8"
COMMANDS = frozenset(("SCROLL", "BPMCHANGE", "MEASURE", "DELAY", "GOGOSTART", "GOGOEND"))
"""Those that a course follows. It passes over the rest."""

_IMAGINARY = re.compile(rf"(?:{DECIMAL}|[-+]?)i\b", re.IGNORECASE)
_LONGEST_SCROLL = 100
"""In characters. Searching a run of digits for an `i` takes the square of its length."""
_PLAYED = re.compile("[1-9ABDGHI]")
_ON_GRID_MS = 0.005
_EXTREME = 1e6


class TjaLine(NamedTuple):
    """One line of a TJA file: a header, a command or a run of note symbols."""

    number: int
    command: str
    """Upper case and without its `#`. Empty on a line of symbols."""
    text: str


def read_bpm(text: str, source: str, line: int) -> float:
    bpm = leading_number(text)
    if bpm is None:
        raise line_error(source, line, f"the tempo {text[:40]!r} is not a number")
    if abs(bpm) < 1 / _EXTREME:
        raise line_error(source, line, "the tempo is zero")
    if abs(bpm) > _EXTREME**2:
        raise line_error(source, line, "the tempo is too fast to play")
    return bpm


class TjaCourse:
    """Turns one course's lines into notes and tempos. Feed them in order, then call `finish`."""

    def __init__(self, source: str, start_ms: float, bpm: float, balloons: Iterator[int]) -> None:
        self.notes: list[Note] = []
        self.tempos: list[Tempo] = []
        self.scrolls: list[Scroll] = []
        self.kiai: list[Span] = []
        self._source = source
        self._time_ms = start_ms
        self._bpm = bpm
        self._beats = 4.0
        self._balloons = balloons
        self._bar: list[TjaLine | str | int] = []
        """The unfinished bar: commands, runs of symbols, and counts of balloons to pass over."""
        self._hold: int | None = None
        """The index of the roll or balloon that waits for its end."""
        self._skipped_hold = False
        self._kiai_ms: float | None = None
        self._line = 0

    def play(self, line: TjaLine) -> None:
        self._line = line.number
        if line.command:
            self._bar.append(line)
            return
        *closed, rest = line.text.split(",")
        for symbols in closed:
            self._bar.append(symbols)
            self._close_bar()
        if rest:
            self._bar.append(rest)

    def skip(self, line: TjaLine) -> None:
        """Pass over a line of another branch, whose balloons still use up their counts."""
        for symbol in "" if line.command else _PLAYED.findall(line.text):
            if symbol in HOLDS and not self._skipped_hold:
                self._bar.append(int(HOLDS[symbol] is Kind.SWELL))
            self._skipped_hold = symbol in HOLDS

    def finish(self) -> None:
        """Close whatever is open, and put everything in time order."""
        self._close_bar(last=True)
        if not self.tempos:
            self._mark_tempo(bar_starts=True)
        self._end_unended_hold()
        self._end_kiai()
        self.notes.sort(key=lambda note: note.time_ms)
        self.kiai = _joined(self.kiai)

    def _close_bar(self, *, last: bool = False) -> None:
        items, self._bar = self._bar, []
        slots = sum(len(item) for item in items if isinstance(item, str))
        if not slots and not last:
            items.append("0")
            slots = 1
        bar_starts, moved = True, False
        beats = self._beats
        for item in items:
            if isinstance(item, TjaLine):
                self._apply_command(item)
                moved = moved or item.command in ("BPMCHANGE", "DELAY")
            elif isinstance(item, int):
                for _ in range(item):
                    next(self._balloons, None)
            elif item:
                if bar_starts:
                    beats = self._beats
                if beats and (bar_starts or moved):
                    self._mark_tempo(bar_starts=bar_starts)
                bar_starts = moved = False
                self._place(item, 60_000 * beats / (self._bpm * slots))

    def _place(self, symbols: str, slot_ms: float) -> None:
        start_ms, notes = self._time_ms, self.notes
        self._time_ms += len(symbols) * slot_ms
        check_time(self._time_ms, self._source, self._line)
        for match in _PLAYED.finditer(symbols):
            symbol, time_ms = match[0], start_ms + match.start() * slot_ms
            if symbol in HITS:
                notes.append(Note(time_ms, HITS[symbol]))
            elif symbol == HOLD_END:
                self._end_hold(time_ms)
            elif self._hold != len(notes) - 1:
                # A head straight after another only prolongs it, as in 555558 or 900098.
                self._end_unended_hold()
                self._start_hold(time_ms, HOLDS[symbol])
            if len(notes) > MAX_NOTES:
                raise too_many_notes(self._source)

    def _start_hold(self, time_ms: float, kind: Kind) -> None:
        hits = next(self._balloons, 0) if kind is Kind.SWELL else 0
        self._hold = len(self.notes)
        self.notes.append(Note(time_ms, kind, time_ms, hits if hits > 0 else None))

    def _end_hold(self, time_ms: float) -> None:
        if self._hold is not None:
            head = self.notes[self._hold]
            self.notes[self._hold] = head._replace(end_ms=max(time_ms, head.time_ms))
            self._hold = None

    def _end_unended_hold(self) -> None:
        """A roll whose 8 was forgotten lasts until the next note, or else to the present."""
        if self._hold is not None:
            after = self.notes[self._hold + 1 : self._hold + 2]
            self._end_hold(after[0].time_ms if after else self._time_ms)

    def _apply_command(self, line: TjaLine) -> None:
        if line.command == "SCROLL":
            self._set_scroll(line.text)
        elif line.command == "BPMCHANGE":
            self._bpm = read_bpm(line.text, self._source, line.number)
        elif line.command == "MEASURE":
            upper, _, lower = line.text.partition("/")
            count, unit = leading_number(upper), leading_number(lower)
            if count is None or not unit:
                raise line_error(self._source, line.number, "#MEASURE needs a fraction such as 3/4")
            self._beats = 4 * count / unit if abs(count / unit) > _EXTREME**-2 else 0.0
        elif line.command == "DELAY":
            seconds = leading_number(line.text)
            if seconds is None:
                raise line_error(self._source, line.number, "#DELAY needs a number of seconds")
            self._time_ms += 1000 * seconds
            check_time(self._time_ms, self._source, line.number)
        elif line.command == "GOGOSTART" and self._kiai_ms is None:
            self._kiai_ms = self._time_ms
        elif line.command == "GOGOEND":
            self._end_kiai()

    def _set_scroll(self, text: str) -> None:
        """Keep the real part: the imaginary one moves notes up or down the screen."""
        speed = leading_number(_IMAGINARY.sub("", text[:_LONGEST_SCROLL]) or "0") if text else None
        if speed is None:
            return
        while self.scrolls and self.scrolls[-1].time_ms > self._time_ms - _ON_GRID_MS:
            self.scrolls.pop()
        if speed != (self.scrolls[-1].speed if self.scrolls else 1.0):
            self.scrolls.append(Scroll(self._time_ms, speed))

    def _end_kiai(self) -> None:
        if self._kiai_ms is not None and self._time_ms > self._kiai_ms:
            self.kiai.append(Span(self._kiai_ms, self._time_ms))
        self._kiai_ms = None

    def _mark_tempo(self, *, bar_starts: bool) -> None:
        """Start a new tempo here, unless the last one already explains this moment."""
        tempo = Tempo(self._time_ms, abs(self._bpm), abs(self._beats) or 4.0)
        if self.tempos and self.tempos[-1][1:] == tempo[1:]:
            step_ms = tempo.beat_ms * (tempo.beats_per_bar if bar_starts else 1)
            since_ms = tempo.time_ms - self.tempos[-1].time_ms
            if since_ms >= 0 and abs(math.remainder(since_ms, step_ms)) < _ON_GRID_MS:
                return
        while self.tempos and self.tempos[-1].time_ms > tempo.time_ms - _ON_GRID_MS:
            self.tempos.pop()
        self.tempos.append(tempo)


def _joined(spans: list[Span]) -> list[Span]:
    """Sort spans and join those that overlap, as they can after a negative delay."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start_ms < joined[-1].end_ms:
            joined[-1] = Span(joined[-1].start_ms, max(joined[-1].end_ms, span.end_ms))
        else:
            joined.append(span)
    return joined
