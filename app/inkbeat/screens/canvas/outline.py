"""A prompt's dotted outline, which ink covers as it would cover pencil."""

from collections.abc import Collection

import numpy as np

from inkbeat.canvas.grid import Panel
from inkbeat.canvas.prompts import outline_dots
from inkbeat.screens.canvas.sheet_view import SheetView
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, ease_out
from inkbeat.screens.theme import Theme

TRACE_S = 1.0
_BLEED = 0.12 * np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


class Outline:
    def __init__(self, prompt: str, columns: int, rows: int, now_s: float) -> None:
        self._dots = outline_dots(prompt, columns, rows)
        self._grid = columns, rows
        self._panels = (self._dots + _BLEED[:, None]).astype(int)  # (corner, dot, axis)
        self._alpha = np.zeros(len(self._dots))
        self._since_s = now_s

    def hide_under(self, inked: Collection[Panel]) -> None:
        covered = np.zeros(np.add(self._grid, 1), bool)
        covered[tuple(np.array(list(inked), int).reshape(-1, 2).T)] = True
        under_ink = covered[self._panels[..., 0], self._panels[..., 1]].any(axis=0)
        self._alpha = np.where(under_ink, 0.07, 0.36)

    def draw(
        self, painter: Painter, theme: Theme, sheet: SheetView, box: Box, now_s: float
    ) -> None:
        count = max(round(ease_out((now_s - self._since_s) / TRACE_S) * len(self._dots)), 1)
        x, y = sheet.to_units(box, *self._dots[:count].T)
        painter.many(x, y, 7, 7, theme.text, self._alpha[:count], radius=4)
