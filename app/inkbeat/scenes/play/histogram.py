"""The histogram of timing errors on the results."""

from collections.abc import Sequence

import numpy as np

from inkbeat.chart.judging.windows import Windows
from inkbeat.ink import GOLD
from inkbeat.scenes.taiko.sprites import ink_ramp
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY

_BARS = 21


class TimingHistogram:
    """How early and late a round's hits were, as bars across the ok window."""

    def __init__(self, errors_ms: Sequence[float], windows: Windows) -> None:
        reach_ms = windows.ok_ms
        counts, _ = np.histogram(
            np.clip(errors_ms, -reach_ms, reach_ms), _BARS, (-reach_ms, reach_ms)
        )
        self._heights = counts / max(counts.max(), 1)
        self._great_share = windows.great_ms / reach_ms

    def draw(self, painter: Painter, context: UiContext, box: Box, grown: float) -> None:
        """Draw bars that run through the inks from early to late, over a gold mark for great."""
        theme, (x, _), base = context.theme, box.centre, box.bottom - 52
        step, bars = box.width / _BARS, np.arange(_BARS)
        heights = 6 + (base - box.y - 18) * self._heights * grown
        colours = ink_ramp(_BARS)
        colours[self._heights == 0] = theme.outline
        at = box.x + step * (bars + 0.5)
        painter.many(at, base - 12 - heights / 2, step - 5, heights, colours, radius=6)
        painter.box(Box.around(x, base, self._great_share * box.width, 6), GOLD, radius=3)
        painter.box(Box.around(x, base + 6, 3, 18), theme.text)
        y = box.bottom - 16
        painter.text(context.words("booth.early"), box.x, y, BODY, theme.muted, align="left")
        painter.text(context.words("booth.late"), box.right, y, BODY, theme.muted, align="right")
