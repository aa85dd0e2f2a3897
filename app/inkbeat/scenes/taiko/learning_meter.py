"""The meter that fills toward the threshold and shows the retraining."""

import math

from inkbeat.canvas.render.paper import ink_on
from inkbeat.ink import INKS, Rgb, mix
from inkbeat.partner.adaptation.messages import RetrainingStatus
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scalars import clamp
from inkbeat.ui import icons
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box, approach
from inkbeat.ui.theme import BODY

# A retraining may be over in a few frames, which nobody would see.
_MIN_LEARNING_S = 1.0
_STATUS_S = 4.0
_EASE_S = 0.15
_DROP_PITCH = 1.35
_ICON = 40


class LearningMeter:
    """A row of drops that fill with ink and ripple during a retraining, under its status."""

    def __init__(self, context: UiContext, adaptation: Adaptation) -> None:
        self._context, self._adaptation = context, adaptation
        self.filled = adaptation.policy.progress
        self._outcome = adaptation.outcome
        self._learning_s: float | None = None
        self._status_s = -math.inf
        self._ripple_size = 0.0

    @property
    def is_learning(self) -> bool:
        """Whether it shows a retraining, which is for long enough to be seen."""
        return self._learning_s is not None

    @property
    def status(self) -> RetrainingStatus | None:
        """The status of the last retraining, for the few seconds in which it is shown."""
        is_fresh = not self.is_learning and self._context.now_s - self._status_s < _STATUS_S
        return self._outcome.status if self._outcome and is_fresh else None

    @property
    def label(self) -> str:
        if self.is_learning:
            key = "learning"
        elif self.status:
            key = self.status.name.lower()
        else:
            key = "off" if self._adaptation.policy.strategy == "none" else "listening"
        return self._context.words(f"meter.{key}")

    def update(self, elapsed_s: float, progress: float | None = None) -> None:
        """Call once a frame. `progress` stands in for the partner's own count of instances."""
        adaptation, now_s = self._adaptation, self._context.now_s
        has_new_outcome = adaptation.outcome is not None and adaptation.outcome is not self._outcome
        self._outcome = adaptation.outcome
        if self._learning_s is None:
            if adaptation.is_learning or has_new_outcome:
                self._learning_s = now_s
        elif not adaptation.is_learning and now_s - self._learning_s >= _MIN_LEARNING_S:
            self._learning_s, self._status_s = None, now_s
            if self.status is RetrainingStatus.LEARNT:
                self._context.sound("learned")
        goal = adaptation.policy.progress if progress is None else progress
        goal = 1.0 if self.is_learning or self.status is RetrainingStatus.LEARNT else clamp(goal)
        self.filled = approach(self.filled, goal, elapsed_s, _EASE_S)
        self._ripple_size = approach(self._ripple_size, self.is_learning, elapsed_s, _EASE_S)

    def draw(self, painter: Painter, box: Box, alpha: float = 1.0) -> None:
        """Paint the drops along the foot of `box` and the words above them: about 90 high."""
        theme = self._context.theme
        size = min(box.height / 3, box.width / 16)
        colours = _inks(int(box.width / (_DROP_PITCH * size)), theme.name)
        for drop, ink in enumerate(colours):
            place = drop / (len(colours) - 1)
            inked = clamp(self.filled * 1.002 * len(colours) - drop)
            ripple = self._ripple_size * math.sin(
                math.tau * (2 * place - 1.1 * self._context.now_s)
            )
            x = box.x + size / 2 + place * (box.width - size)
            y = box.bottom - size / 2 - 0.22 * size * ripple
            if inked < 1:
                painter.circle(x, y, size / 2, theme.outline, alpha * (1 - inked), stroke=2.5)
            if inked:
                painter.circle(x, y, size / 2 * inked**0.5 * (1 + 0.12 * ripple), ink, alpha)
        text, middle = self.label, box.y + (box.height - size) / 2 - 6
        colour = theme.text if self.is_learning or self.status else theme.muted
        max_width = box.width - _ICON - 14
        left = box.centre[0] - (min(text_width(text, BODY), max_width) + _ICON + 14) / 2
        painter.icon(icons.SPARK, left + _ICON / 2, middle, _ICON, colour, alpha)
        left += _ICON + 14
        painter.text(text, left, middle, BODY, colour, alpha, align="left", max_width=max_width)


def _inks(count: int, theme: str) -> list[Rgb]:
    """Return the colours of a row of drops, from blue to red."""
    inks = [ink_on(theme, ink) for ink in range(len(INKS))]
    places = (drop * (len(inks) - 1) / (count - 1) for drop in range(count))
    return [mix(inks[int(at)], inks[math.ceil(at)], at % 1) for at in places]
