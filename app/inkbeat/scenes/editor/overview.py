"""The overview of the whole song: its loudness, and over it the density of dons and kats."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.canvas.render.paper import ink_on
from inkbeat.chart.editing.document import ALL_TIME
from inkbeat.chart.editing.note_array import HIT_KINDS, KAT_BIT, NoteAuthor
from inkbeat.chart.notes import Span
from inkbeat.chart.summary import format_time
from inkbeat.ink import GOLD, mix
from inkbeat.scalars import clamp
from inkbeat.scenes.editor.lane.controller import MarkedSpan
from inkbeat.scenes.editor.layout import GAP
from inkbeat.scenes.editor.patched_texture import PatchedTexture, TexturePatch
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, TARGET, Theme

_COLUMNS = 160
_RIM, _DOTS_HEIGHT = 9, 14
_MAX_BANDS = 100


class SongOverview:
    """The strip above the lane."""

    def __init__(self, editor: EditorActivity, envelope: NDArray[np.float32]) -> None:
        self._state, self._document, self._checker = editor.state, editor.document, editor.checker
        self._duration_ms = editor.chart.song.duration_ms
        loudness = np.array([part.mean() for part in np.array_split(envelope, _COLUMNS)])
        self._loudness = loudness / max(loudness.max(), 1e-3)
        self._edges_ms = np.linspace(0, self._duration_ms, _COLUMNS + 1)
        self._edges_ms[[0, -1]] = ALL_TIME
        self._texture = PatchedTexture()

    def draw(self, painter: Painter, theme: Theme, box: Box, *, has_dots: bool) -> None:
        """Draw the part that only an edit changes. Dots mark broken rules."""
        counts = self._counts()
        dots = (np.diff(self._checker.broken_ms.searchsorted(self._edges_ms)) > 0) & has_dots
        whole = box._replace(y=box.y - _DOTS_HEIGHT, height=box.height + _DOTS_HEIGHT)
        paint = partial(self._paint, theme, box, counts, dots)
        patch = TexturePatch(whole, counts.tobytes() + dots.tobytes(), paint)
        self._texture.draw(painter, whole, theme.background, [patch])

    def draw_marks(
        self,
        painter: Painter,
        theme: Theme,
        box: Box,
        seen: Span,
        marked: MarkedSpan | None,
        written: Iterable[Span],
    ) -> None:
        """Draw the spans, kiai, the cursor and the times at both ends."""

        def x(time_ms: float) -> float:
            return box.x + box.width * clamp(time_ms / self._duration_ms)

        def part(span: Span) -> Box:
            return box._replace(x=x(span.start_ms), width=max(x(span.end_ms) - x(span.start_ms), 3))

        painter.fill(part(seen), theme.text, 0.09)
        if marked:
            painter.fill(part(marked.span), marked.colour, 0.22)
        for span in islice(written, _MAX_BANDS):
            painter.fill(part(span)._replace(y=box.bottom, height=4), theme.text)
        for span in islice(self._document.kiai, _MAX_BANDS):
            painter.fill(part(span)._replace(height=4), GOLD)
        cursor_ms, y, aside = self._state.cursor_ms, box.centre[1], GAP + TARGET / 2
        painter.fill(box._replace(x=x(cursor_ms) - 2, width=4), theme.text)
        painter.text(format_time(cursor_ms), box.x - aside, y, BODY, theme.muted)
        painter.text(format_time(self._duration_ms), box.right + aside, y, BODY, theme.muted)

    def _paint(
        self,
        theme: Theme,
        box: Box,
        counts: NDArray[np.intp],
        dots: NDArray[np.bool_],
        painter: Painter,
    ) -> None:
        """Dons rise from the middle line, and kats descend from it."""
        step, y, reach = box.width / _COLUMNS, box.centre[1], box.height / 2 - _RIM
        x, width = box.x + step * (np.arange(_COLUMNS) + 0.5), 0.62 * step
        faint = mix(theme.background, theme.text, 0.13)
        painter.bars(x, y, width, 3 + 2 * reach * self._loudness, faint)
        dons, kats, proposed = counts
        # In powers of two, so that one more note seldom changes the scale of them all.
        max_count = 2 ** math.ceil(math.log2(max(dons.max(), kats.max(), 3)))
        for notes, side, ink in ((dons, -1, 9), (kats, 1, 0)):
            columns, colour = np.flatnonzero(notes), ink_on(theme.name, ink)
            heights = reach * np.sqrt(notes[columns] / max_count)
            pale = mix(colour, theme.background, 0.55)
            colours = np.where(proposed[columns, np.newaxis], pale, colour)
            painter.bars(x[columns], y + side * (1 + heights / 2), width, heights, colours)
        painter.many(x[dots], box.y - _DOTS_HEIGHT / 2, width, width, theme.muted, radius=width)

    def _counts(self) -> NDArray[np.intp]:
        """Return the dons, kats and proposed notes in each column."""
        rows, bounds = self._document.array, self._document.times_ms.searchsorted(self._edges_ms)
        is_kat = (rows["kind"] < HIT_KINDS) & (rows["kind"] & KAT_BIT > 0)
        is_proposed = rows["author"] == NoteAuthor.PROPOSED.value
        before = [np.flatnonzero(it).searchsorted(bounds) for it in (~is_kat, is_kat, is_proposed)]
        return np.diff(before)
