"""A prompt's dotted outline, which ink covers as it would cover pencil."""

from collections.abc import Container

import numpy as np

from inkbeat.canvas.grid import Panel
from inkbeat.canvas.prompts import outline_dots
from inkbeat.screens.canvas.sheet_view import SheetView
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, ease_out
from inkbeat.screens.theme import Theme

TRACE_S = 1.0


class Outline:
    def __init__(self, prompt: str, columns: int, rows: int, now_s: float) -> None:
        self._dots = outline_dots(prompt, columns, rows)
        self._panels = [(int(x), int(y)) for x, y in self._dots.tolist()]
        self._alpha = np.zeros(len(self._dots))
        self._since_s = now_s

    def hide_under(self, inked: Container[Panel]) -> None:
        self._alpha = np.where([panel in inked for panel in self._panels], 0.08, 0.38)

    def draw(
        self, painter: Painter, theme: Theme, sheet: SheetView, box: Box, now_s: float
    ) -> None:
        count = max(round(ease_out((now_s - self._since_s) / TRACE_S) * len(self._dots)), 1)
        x, y = sheet.to_units(box, *self._dots[:count].T)
        painter.many(x, y, 7, 7, theme.text, self._alpha[:count], radius=4)
