"""The notice line at the top of the picture."""

import math
from collections.abc import Callable

from inkbeat.ink import mix
from inkbeat.scalars import clamp
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, Theme
from inkbeat.ui.words import in_one_line

_SHOWN_S = 4.0


class Notices:
    """Shows each message for a few seconds, and a lasting warning while there is no message."""

    def __init__(self, warning: Callable[[], str]) -> None:
        self._warning = warning
        self._text = ""
        self._since_s = self._until_s = -math.inf

    def show(self, text: str, now_s: float) -> None:
        if now_s >= self._until_s:  # A message that replaces another, or counts up, does not blink.
            self._since_s = now_s
        self._text, self._until_s = text, now_s + _SHOWN_S

    def alpha(self, now_s: float) -> float:
        if now_s >= self._until_s:
            return float(bool(self._warning()))
        return clamp(5 * min(now_s - self._since_s + 0.05, self._until_s - now_s))

    def draw(self, painter: Painter, theme: Theme, now_s: float) -> None:
        if alpha := self.alpha(now_s):
            is_message = now_s < self._until_s
            text = in_one_line(self._text if is_message else self._warning())
            width = min(text_width(text, BODY) + 56, painter.area.width - 40)
            x = painter.area.centre[0]
            box = Box.around(x, 44, width, 60)
            if is_message:
                painter.box(box, theme.text, 0.88 * alpha, radius=30)
                painter.text(text, x, 44, BODY, theme.background, alpha, max_width=width - 40)
            else:
                draw_quiet_line(painter, theme, text, box)


def draw_quiet_line(painter: Painter, theme: Theme, text: str, box: Box, hover: float = 0) -> None:
    """Write what may stay for hours, on a patch of bare paper."""
    painter.box(box, theme.background, 0.9, radius=30, soft=16)
    colour = mix(theme.muted, theme.text, hover)
    painter.text(text, *box.centre, BODY, colour, max_width=box.width - 40)
