"""A page of bars in rows, like written music, so that a repeated pattern shows as columns."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme, mix

Floats = NDArray[np.float64]

# A strike just ahead of a row's first beat is drawn in that row's margin.
_EARLY_BARS = 0.025
_MAX_BEATS = 400


class PageGeometry(NamedTuple):
    """The position of a page, and the size of its rows."""

    box: Box
    bars_per_row: int
    pitch: float
    """From one row to the next."""

    @property
    def note_size(self) -> float:
        """The diameter at which eighths in four-four time do not quite touch."""
        return min(0.66 * self.pitch, self.box.width / self.bars_per_row / 8.6)


class RuledPage:
    """The bars of a span in rows: where each time falls, and the lines that mark them."""

    def __init__(self, timing: Timing, span: Span) -> None:
        self.span = span
        first, last = timing.tempo_at(span.start_ms), timing.tempo_at(span.end_ms - 1)
        lines_ms = [
            first.bar_line_before(span.start_ms + 1),
            *timing.bar_lines(span.start_ms + 1.1, span.end_ms - 1),
            last.bar_line_before(span.end_ms - 1) + last.bar_ms,
        ]
        self.bars = len(lines_ms) - 1
        self._lines_ms = np.array(lines_ms)
        self._bar_at = (
            np.array([lines_ms[0] - _EARLY_BARS * (lines_ms[1] - lines_ms[0]), *lines_ms]),
            np.array([-_EARLY_BARS, *range(len(lines_ms))]),
        )
        beats_ms = [tick.time_ms for tick in timing.ticks(span.start_ms - 1, span.end_ms - 1, 1)]
        self._beats_ms = np.array(beats_ms if len(beats_ms) <= _MAX_BEATS else [])

    def rows(self, bars_per_row: int) -> int:
        return math.ceil(self.bars / bars_per_row)

    def bars_per_row(self, max_rows: int) -> int:
        """Return the least power of two with which the page fits."""
        return 1 << max(math.ceil(math.log2(self.bars / max_rows)), 0)

    def bar_line(self, bar: int) -> float:
        return min(float(self._lines_ms[min(bar, self.bars)]), self.span.end_ms)

    def place(self, geometry: PageGeometry, times_ms: ArrayLike) -> tuple[Floats, Floats]:
        box, per_row = geometry.box, geometry.bars_per_row
        bars = np.interp(np.asarray(times_ms, float), *self._bar_at)
        row = np.minimum((bars + _EARLY_BARS) // per_row, self.rows(per_row) - 1)
        return box.x + (bars / per_row - row) * box.width, box.y + (row + 0.5) * geometry.pitch

    def draw_ruling(
        self, painter: Painter, theme: Theme, geometry: PageGeometry, alpha: float = 1.0
    ) -> None:
        """Paint a hair line for each row, a dot for each beat and a line for each bar."""
        box, per_row, size = geometry.box, geometry.bars_per_row, geometry.note_size
        faint = mix(theme.surface, theme.outline, 0.4)
        thickness = max(round(1.5 * painter.scale), 1) / painter.scale
        for row in range(self.rows(per_row)):
            width = box.width * min(self.bars / per_row - row, 1)
            y = box.y + (row + 0.5) * geometry.pitch
            painter.fill(Box(box.x, y - thickness / 2, width, thickness), faint, alpha)
        dot = max(0.15 * size, 5)
        painter.many(
            *self.place(geometry, self._beats_ms), dot, dot, theme.outline, alpha, radius=dot
        )
        x, y_of_bars = self.place(geometry, self._lines_ms[:-1])
        painter.many(x, y_of_bars, 2.5, 0.8 * size, theme.outline, alpha, radius=2)

    def draw_playhead(
        self, painter: Painter, theme: Theme, geometry: PageGeometry, time_ms: float
    ) -> None:
        x, y = map(float, self.place(geometry, time_ms))
        reach = min(0.85 * geometry.note_size, 0.5 * geometry.pitch) + 3
        painter.line((x, y - reach), (x, y + reach), 3 + geometry.note_size / 25, theme.text)
