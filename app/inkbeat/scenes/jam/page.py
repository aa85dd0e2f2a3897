"""A page of bars in rows, like written music, so that a repeated pattern shows as columns."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.ink import GOLD, mix
from inkbeat.scenes.taiko.notes import NoteTable, draw_notes
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme

Floats = NDArray[np.float64]

# A strike just ahead of a row's first beat is drawn in that row's margin.
_EARLY_BARS = 0.025
_MAX_BEATS = 400


class RuledPage:
    """The bars and beats of a span."""

    def __init__(self, timing: Timing, span: Span) -> None:
        self.span = span
        first, last = timing.tempo_at(span.start_ms), timing.tempo_at(span.end_ms - 1)
        lines_ms = [
            first.bar_line_before(span.start_ms + 1),
            *timing.bar_lines(span.start_ms + 1.1, span.end_ms - 1),
            last.bar_line_before(span.end_ms - 1) + last.bar_ms,
        ]
        self.bars = len(lines_ms) - 1
        self.lines_ms = np.array(lines_ms)
        self._bar_at = (
            np.array([lines_ms[0] - _EARLY_BARS * (lines_ms[1] - lines_ms[0]), *lines_ms]),
            np.array([-_EARLY_BARS, *range(len(lines_ms))]),
        )
        beats_ms = [tick.time_ms for tick in timing.ticks(span.start_ms - 1, span.end_ms - 1, 1)]
        self.beats_ms = np.array(beats_ms if len(beats_ms) <= _MAX_BEATS else [])

    def rows(self, bars_per_row: int) -> int:
        return math.ceil(self.bars / bars_per_row)

    def bars_per_row(self, max_rows: int) -> int:
        """Return the least power of two with which the page fits."""
        return 1 << max(math.ceil(math.log2(self.bars / max_rows)), 0)

    def bar_line(self, bar: int) -> float:
        return min(float(self.lines_ms[min(bar, self.bars)]), self.span.end_ms)

    def in_bars(self, times_ms: ArrayLike) -> Floats:
        return np.interp(np.asarray(times_ms, float), *self._bar_at)


class PlacedPage(NamedTuple):
    """A page laid out on a card: where each time falls, and the lines that mark them."""

    ruled: RuledPage
    card: Box
    box: Box
    """The part of the card that the rows fill."""
    bars_per_row: int
    pitch: float
    """From one row to the next."""

    @property
    def note_size(self) -> float:
        """The diameter at which eighths in four-four time do not quite touch."""
        return min(0.66 * self.pitch, self.box.width / self.bars_per_row / 8.6)

    def place(self, times_ms: ArrayLike) -> tuple[Floats, Floats]:
        box, per_row, bars = self.box, self.bars_per_row, self.ruled.in_bars(times_ms)
        row = np.minimum((bars + _EARLY_BARS) // per_row, self.ruled.rows(per_row) - 1)
        return box.x + (bars / per_row - row) * box.width, box.y + (row + 0.5) * self.pitch

    def draw_ruling(self, painter: Painter, theme: Theme, alpha: float = 1.0) -> None:
        """Paint a hair line for each row, a dot for each beat and a line for each bar."""
        ruled, box, per_row = self.ruled, self.box, self.bars_per_row
        faint = mix(theme.surface, theme.outline, 0.4)
        thickness = max(round(1.5 * painter.scale), 1) / painter.scale
        for row in range(ruled.rows(per_row)):
            width = box.width * min(ruled.bars / per_row - row, 1)
            y = box.y + (row + 0.5) * self.pitch
            painter.fill(Box(box.x, y - thickness / 2, width, thickness), faint, alpha)
        dot = max(0.15 * self.note_size, 5)
        painter.many(*self.place(ruled.beats_ms), dot, dot, theme.outline, alpha, radius=dot)
        bar_lines = self.place(ruled.lines_ms[:-1])
        painter.many(*bar_lines, 2.5, 0.8 * self.note_size, theme.outline, alpha, radius=2)

    def draw_playhead(self, painter: Painter, theme: Theme, time_ms: float) -> None:
        x, y = map(float, self.place(time_ms))
        reach = min(0.85 * self.note_size, 0.5 * self.pitch) + 3
        painter.line((x, y - reach), (x, y + reach), 3 + self.note_size / 25, theme.text)

    def draw_notes(
        self, painter: Painter, theme: Theme, notes: NoteTable, rows: slice, growth: ArrayLike = 0.0
    ) -> None:
        """Paint some notes in their places, larger by the share `growth`."""
        if (times_ms := notes.time_ms[rows]).size:
            for start_ms, end_ms in zip(times_ms, notes.last_ms[rows], strict=True):
                if end_ms > start_ms:
                    self._draw_hold(painter, theme, Span(start_ms, end_ms))
            sizes = self.note_size * (1 + np.asarray(growth))
            draw_at(painter, theme, notes.code[rows], self.place(times_ms), sizes, first=rows.start)

    def _draw_hold(self, painter: Painter, theme: Theme, span: Span) -> None:
        """Paint the body of a roll or swell, which may run on into the next rows."""
        (start_x, end_x), (start_y, end_y) = self.place(span)
        colour, last = (
            mix(sheet_colour(theme.name), GOLD, 0.62),
            round((end_y - start_y) / self.pitch),
        )
        for row in range(last + 1):
            left, right = self.box.x if row else start_x, self.box.right if row < last else end_x
            y = start_y + row * self.pitch
            painter.line((left, y), (right, y), 0.6 * self.note_size, colour)


def draw_at(
    painter: Painter,
    theme: Theme,
    codes: NDArray[np.intp],
    place: tuple[Floats, Floats],
    size: ArrayLike,
    *,
    alpha: float = 1.0,
    first: int = 0,
) -> None:
    """Paint notes anywhere, each over those before it. Their indices seed their shapes."""
    x, y = place
    sizes, seeds = np.full(x.shape, size), first + np.arange(len(x))
    backward = (column[::-1] for column in (codes, x, y, sizes))
    draw_notes(painter, theme, *backward, alpha=alpha, seeds=seeds[::-1])
