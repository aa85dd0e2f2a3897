"""A whole chart drawn as an image, in rows of bars, for `inkbeat inspect --png`."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, pairwise

from PIL import Image, ImageDraw

from inkbeat import ink
from inkbeat.chart.criteria import beat_scale
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.rules import violations
from inkbeat.chart.summary import chart_line, format_time, main_tempo, song_line, statistics_line
from inkbeat.scalars import clamp
from inkbeat.typeface import Weight, font_for

_WIDTH, _LEFT, _RIGHT, _HEAD, _ROW = 1760, 130, 70, 190, 78
_ROW_WIDTH = _WIDTH - _LEFT - _RIGHT
_ROW_BEATS = 16
_MAX_ROWS = 120
_MAX_LINES_IN_A_ROW = 80
_MAX_MARKS_IN_A_ROW = 400
_OVERSAMPLE = 3
"""Rows are drawn this many times too large and reduced, which smooths their edges."""
_RADIUS, _BIG_RADIUS = 12, 18
_EDGE_MS = 2

Colour = tuple[int, int, int]


def _tint(colour: ink.Rgb, strength: float) -> Colour:
    return ink.to_bytes(ink.mix(ink.PAPERS["light"].background, colour, strength))


_BACKGROUND, _FAINT, _SOFT, _TEXT = (_tint(ink.PAPERS["light"].text, s) for s in (0, 0.13, 0.6, 1))
_DON, _KAT, _GOLD = map(ink.to_bytes, (ink.DON, ink.KAT, ink.GOLD))
_KIAI = _tint(ink.GOLD, 0.2)


def draw_chart(chart_set: ChartSet, chart: Chart) -> Image.Image:
    """Draw dons as discs, kats as rings, rolls in gold, kiai as a wash, and ▲ at broken rules."""
    rows, row_ms = _rows(chart)
    image = Image.new("RGB", (_WIDTH, _HEAD + _ROW * len(rows) + 50), _BACKGROUND)
    starts_ms = [row.start_ms - _EDGE_MS for row in rows]

    def rows_of(from_ms: float, to_ms: float) -> range:
        return range(max(bisect_right(starts_ms, from_ms) - 1, 0), bisect_right(starts_ms, to_ms))

    notes, broken_rules = defaultdict(list), defaultdict(list)
    for note in chart.notes:
        for index in rows_of(note.time_ms, note.last_ms):
            notes[index].append(note)
    for time_ms in (each.time_ms for each in violations(chart) if each.bold):
        for index in rows_of(time_ms, time_ms):
            broken_rules[index].append(time_ms)
    draw = ImageDraw.Draw(image)
    for index, span in enumerate(rows):
        row = _Row(span, _ROW_WIDTH / row_ms)
        row.grid(chart)
        row.notes(notes[index][:_MAX_MARKS_IN_A_ROW])
        row.broken_rules(broken_rules[index][:_MAX_MARKS_IN_A_ROW])
        top = _HEAD + index * _ROW
        image.paste(row.image.reduce(_OVERSAMPLE), (0, top))
        time = format_time(max(span.start_ms, 0))
        draw.text((_LEFT - 36, top + _ROW / 2), time, _SOFT, font_for(time, 18), "rm")
    _draw_heading(draw, song_line(chart_set), 84, 46, "Light", _TEXT)
    _draw_heading(draw, chart_line(chart), 126, 24, "Bold", _TEXT)
    _draw_heading(draw, statistics_line(chart), 158, 20, "Regular", _SOFT)
    return image


def _draw_heading(
    draw: ImageDraw.ImageDraw, text: str, y: int, size: int, weight: Weight, colour: Colour
) -> None:
    font, shown = font_for(text, size, weight), text[:200]
    while font.getlength(shown) > _ROW_WIDTH:
        shown = shown[:-2] + "…"
    draw.text((_LEFT, y), shown, colour, font, "ls")


def _rows(chart: Chart) -> tuple[list[Span], float]:
    """Return the rows, broken at bar lines on one scale of time, and a full one's length."""
    timing, tempo = chart.timing, main_tempo(chart)
    first_ms = chart.notes[0].time_ms if chart.notes else tempo.time_ms
    last_ms = max((note.last_ms for note in chart.notes), default=first_ms)
    row_ms = _ROW_BEATS * tempo.beat_ms * beat_scale(tempo.bpm)
    row_ms *= max(math.ceil((last_ms - first_ms) / row_ms / _MAX_ROWS), 1)
    start_ms = timing.tempo_at(first_ms + _EDGE_MS).bar_line_before(first_ms + _EDGE_MS)
    breaks_ms = [start_ms if first_ms - start_ms < row_ms else first_ms]
    while breaks_ms[-1] <= last_ms + _EDGE_MS:
        full_ms = breaks_ms[-1] + row_ms
        bar_ms = timing.tempo_at(full_ms + _EDGE_MS).bar_line_before(full_ms + _EDGE_MS)
        breaks_ms.append(bar_ms if full_ms - bar_ms < row_ms / 2 else full_ms)
    return [Span(*pair) for pair in pairwise(breaks_ms)], row_ms


class _Row:
    """One row of the image, drawn oversized."""

    def __init__(self, span: Span, px_per_ms: float) -> None:
        self.image = Image.new("RGB", (_WIDTH * _OVERSAMPLE, _ROW * _OVERSAMPLE), _BACKGROUND)
        self._draw = ImageDraw.Draw(self.image)
        self._span = span
        self._px_per_ms = px_per_ms

    def grid(self, chart: Chart) -> None:
        start_ms, end_ms = self._span
        for kiai in chart.kiai:
            if kiai.start_ms < end_ms - _EDGE_MS and kiai.end_ms > start_ms + _EDGE_MS:
                self._box(self._x(kiai.start_ms), self._x(kiai.end_ms), 22, _KIAI)
        self._box(self._x(start_ms), self._x(end_ms), 0.5, _FAINT)
        beats = (tick.time_ms for tick in chart.timing.ticks(start_ms, end_ms, 1))
        self._lines(beats, 7, _FAINT)
        self._lines(chart.timing.bar_lines(start_ms, end_ms + _EDGE_MS), 22, _SOFT)
        clear_from = 0.0
        for before, tempo in pairwise(chart.timing.tempos):
            x = self._x(tempo.time_ms)
            here = start_ms - _EDGE_MS <= tempo.time_ms < end_ms - _EDGE_MS
            if here and tempo.bpm != before.bpm and x >= clear_from:
                label = f"{round(tempo.bpm, 1):g} BPM"
                self._label(label, x, -30, _SOFT, "lm")
                clear_from = x + 80

    def notes(self, notes: list[Note]) -> None:
        """Draw the later notes first, so that the next one to hit is on top, as in play."""
        for note in reversed(notes):
            x, radius = self._x(note.time_ms), _BIG_RADIUS if note.kind.is_big else _RADIUS
            if note.kind.is_hit:
                self._disc(x, radius + 1.5, _BACKGROUND)
                self._disc(x, radius, _KAT if note.kind.is_kat else _DON)
                if note.kind.is_kat:
                    self._disc(x, radius * 0.48, _BACKGROUND)
                continue
            end_x, body = self._x(note.last_ms), 3 if note.kind is Kind.SWELL else radius * 0.7
            self._box(x, end_x, body, _GOLD)
            self._disc(end_x, body, _GOLD)
            if note.time_ms >= self._span.start_ms - _EDGE_MS:
                self._disc(x, _BIG_RADIUS - 2 if note.kind is Kind.SWELL else radius, _GOLD)
                if note.hits:
                    self._label(str(note.hits), x, 0, _TEXT, "mm")

    def broken_rules(self, times_ms: list[float]) -> None:
        for x in map(self._x, times_ms):
            corners = [self._at(x, 25), self._at(x - 5, 33), self._at(x + 5, 33)]
            self._draw.polygon(corners, _TEXT)

    def _lines(self, times_ms: Iterable[float], half_height: float, colour: Colour) -> None:
        """Draw ticks, unless a gimmick's tempo makes too many to tell apart."""
        some_ms = list(islice(times_ms, _MAX_LINES_IN_A_ROW + 1))
        for x in map(self._x, some_ms if len(some_ms) <= _MAX_LINES_IN_A_ROW else ()):
            self._box(x - 0.5, x + 0.5, half_height, colour)

    def _x(self, time_ms: float) -> float:
        return _LEFT + (clamp(time_ms, *self._span) - self._span.start_ms) * self._px_per_ms

    def _at(self, x: float, below_middle: float) -> tuple[float, float]:
        return x * _OVERSAMPLE, (_ROW / 2 + below_middle) * _OVERSAMPLE

    def _box(self, left: float, right: float, half_height: float, colour: Colour) -> None:
        self._draw.rectangle([self._at(left, -half_height), self._at(right, half_height)], colour)

    def _disc(self, x: float, radius: float, colour: Colour) -> None:
        self._draw.circle(self._at(x, 0), radius * _OVERSAMPLE, colour)

    def _label(self, text: str, x: float, y: float, colour: Colour, anchor: str) -> None:
        self._draw.text(
            self._at(x, y), text, colour, font_for(text, 14 * _OVERSAMPLE, "Bold"), anchor
        )
