"""The whole song in one strip: its loudness, and over it the notes as stacks of red and blue."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from inkbeat.canvas.render.sheet import ink_on
from inkbeat.chart.editing.document import Document
from inkbeat.chart.editing.rows import HIT_KINDS, KAT_BIT, Author
from inkbeat.chart.notes import Span
from inkbeat.ink import GOLD, Rgb
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, clamp
from inkbeat.screens.theme import Theme, mix

_COLUMNS = 160
_MOST_BANDS = 100


class Overview:
    def __init__(self, document: Document, envelope: NDArray[np.float32], duration_ms: float):
        self._document, self._duration_ms = document, duration_ms
        loudness = np.array([part.mean() for part in np.array_split(envelope, _COLUMNS)])
        self._loudness = loudness / max(loudness.max(), 1e-3)
        self._revision = -1

    def draw(self, painter: Painter, theme: Theme, box: Box) -> None:
        """Dons rise from the middle line, and kats hang from it."""
        if self._revision != self._document.revision:
            self._count()
        self.underline(painter, box._replace(height=4), self._document.frame.kiai, GOLD)
        step, y, reach = box.width / _COLUMNS, box.centre[1], box.height / 2 - 8
        x, width = box.x + step * (np.arange(_COLUMNS) + 0.5), 0.62 * step
        quiet = mix(theme.ground, theme.text, 0.13)
        painter.many(x, y, width, 3 + 2 * reach * self._loudness, quiet)
        for shares, side, ink in ((self._dons, -1, 9), (self._kats, 1, 0)):
            used = shares > 0
            heights, alpha = reach * shares[used], np.where(self._proposed[used], 0.45, 1)
            colour = ink_on(theme.name, ink)
            painter.many(x[used], y + side * (1 + heights / 2), width, heights, colour, alpha)

    def x(self, box: Box, time_ms: float) -> float:
        return box.x + box.width * clamp(time_ms / self._duration_ms)

    def part(self, box: Box, span: Span) -> Box:
        left = self.x(box, span.start_ms)
        return Box(left, box.y, max(self.x(box, span.end_ms) - left, 3), box.height)

    def underline(self, painter: Painter, box: Box, spans: Iterable[Span], colour: Rgb) -> None:
        for span, _ in zip(spans, range(_MOST_BANDS), strict=False):
            painter.fill(self.part(box, span), colour)

    def dots(self, painter: Painter, box: Box, times_ms: list[float], colour: Rgb) -> None:
        columns = np.unique(self._columns(np.array(times_ms)))
        painter.many(
            box.x + box.width * (columns + 0.5) / _COLUMNS, box.y - 9, 6, 6, colour, radius=3
        )

    def _columns(self, times_ms: NDArray[np.float64]) -> NDArray[np.intp]:
        return np.clip(times_ms * _COLUMNS / self._duration_ms, 0, _COLUMNS - 1).astype(np.intp)

    def _count(self) -> None:
        rows, self._revision = self._document.rows, self._document.revision
        columns = self._columns(rows["time_ms"])
        is_kat = (rows["kind"] < HIT_KINDS) & (rows["kind"] & KAT_BIT > 0)
        dons, kats, proposed = (
            np.bincount(columns[chosen], minlength=_COLUMNS)
            for chosen in (~is_kat, is_kat, rows["author"] == Author.PROPOSED)
        )
        most = max(dons.max(), kats.max(), 3)
        self._dons, self._kats = np.sqrt(dons / most), np.sqrt(kats / most)
        self._proposed = proposed > 0
