"""The answer to a hand that is held up to the camera, but is closed or level and does not count."""

import math

from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box, approach
from inkbeat.ui.theme import LARGE
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import second_of

SHOWN_S, STILL_UNITS = 5.0, 80.0
"""A hand that stays closed and in one place for longer is holding something, and is left alone."""
LINGER_S = 1.5
"""The words stay for this long after the hand goes, so that they can be read."""


class HandHint:
    """A cursor that follows such a hand and presses nothing, with words on what to do."""

    def __init__(self, context: SceneContext) -> None:
        self.alpha = 0.0
        self._context, self._place, self._goal = context, (0.0, 0.0), (0.0, 0.0)
        self._still_at, self._moved_s, self._seen_s = (0.0, 0.0), -math.inf, -math.inf

    def update(self, scene: Scene, elapsed_s: float) -> None:
        context, now_s = self._context, self._context.now_s
        for frame in context.input.frames:
            if frame.unready_at:
                self._goal = context.area.at(*frame.unready_at)
                if now_s - self._seen_s > LINGER_S:
                    self._moved_s, self._place = now_s, self._goal
                if math.dist(self._goal, self._still_at) > STILL_UNITS:
                    self._moved_s, self._still_at = now_s, self._goal
                self._seen_s = now_s
        if context.input.tracker.pointers:
            self._seen_s = -math.inf
        is_due = now_s < min(self._seen_s + LINGER_S, self._moved_s + SHOWN_S)
        self.alpha = approach(self.alpha, is_due and not scene.is_photographed, elapsed_s, 0.08)
        x, y = (
            approach(at, goal, elapsed_s, 0.06)
            for at, goal in zip(self._place, self._goal, strict=True)
        )
        self._place = x, y

    def draw(self, painter: Painter) -> None:
        if self.alpha < 0.02:
            return
        area, theme, alpha, (x, y) = (
            self._context.area,
            self._context.theme,
            self.alpha,
            self._place,
        )
        painter.circle(x, y, 34, theme.background, 0.9 * alpha)
        painter.circle(x, y, 28, theme.text, alpha, stroke=5)
        text = self._context.words("sensor.open_hand")
        width = min(
            max(text_width(each, LARGE) for each in (text, second_of(text))) + 90, area.width
        )
        x = clamp(x, width / 2, area.width - width / 2)
        y += 105 if y < 0.7 * area.height else -105
        paper = Box.around(x, y, width, 130 if second_of(text) else 90)
        painter.box(paper, theme.background, 0.95 * alpha, radius=45, soft=18)
        draw_phrase(painter, text, x, y, LARGE, theme.text, alpha, max_width=width - 60)
