"""The whole song in one strip: its loudness, and over it the notes as stacks of red and blue."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from inkbeat.canvas.render.sheet import ink_on
from inkbeat.chart.editing.document import Document
from inkbeat.chart.editing.rows import HIT_KINDS, KAT_BIT, Author
from inkbeat.chart.notes import Span
from inkbeat.ink import Rgb
from inkbeat.scalars import clamp
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.editor.backdrop import Patch
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import Theme, mix

_COLUMNS, _PIECES = 160, 10
_RIM = 6
_MOST_BANDS = 100


class Overview:
    def __init__(self, document: Document, envelope: NDArray[np.float32], duration_ms: float):
        self._document, self._duration_ms = document, duration_ms
        loudness = np.array([part.mean() for part in np.array_split(envelope, _COLUMNS)])
        self._loudness = (loudness / max(loudness.max(), 1e-3)).reshape(_PIECES, -1)
        self._revision = -1

    def patches(self, theme: Theme, box: Box) -> list[Patch]:
        """Return it in pieces, so that an edit repaints only one."""
        if self._revision != self._document.revision:
            self._count()
        inner = box._replace(y=box.y + _RIM, height=box.height - 2 * _RIM)
        return [
            Patch(part, look, partial(self._paint, theme, part, piece))
            for piece, (part, look) in enumerate(
                zip(inner.columns(_PIECES, 0), self._looks, strict=True)
            )
        ]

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
        # In powers of two, so that one more note seldom changes the scale of them all.
        most = 2 ** math.ceil(math.log2(max(dons.max(), kats.max(), 3)))
        shares = np.stack([np.sqrt(dons / most), np.sqrt(kats / most), proposed > 0], axis=1)
        self._shares = shares.reshape(_PIECES, -1, 3)
        self._looks = [piece.tobytes() for piece in self._shares]

    def _paint(self, theme: Theme, box: Box, piece: int, painter: Painter) -> None:
        """Dons rise from the middle line, and kats hang from it."""
        dons, kats, proposed = self._shares[piece].T
        step, y, reach = box.width / len(dons), box.centre[1], box.height / 2 - 3
        x, width = box.x + step * (np.arange(len(dons)) + 0.5), 0.62 * step
        quiet = mix(theme.ground, theme.text, 0.13)
        painter.many(x, y, width, 3 + 2 * reach * self._loudness[piece], quiet)
        for shares, side, ink in ((dons, -1, 9), (kats, 1, 0)):
            heights, alpha = reach * shares, (shares > 0) * (1 - 0.55 * proposed)
            colour = ink_on(theme.name, ink)
            painter.many(x, y + side * (1 + heights / 2), width, heights, colour, alpha)
