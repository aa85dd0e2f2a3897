"""The caption: one line of words beside the sheet."""

from inkbeat.activities.painting.activity import PaintingActivity
from inkbeat.activities.study.canvas import DRAWINGS
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import LARGE

FADE_S = 0.25
NEWS_S = 5.0
TIP_S = 8.0
_HAND_TIPS = ("choose", "depth", "lift", "choose", "still", "second_hand", "afresh")
_MOUSE_TIPS = ("choose", "wheel", "still", "keys")


class CanvasCaption:
    """Shows a warning, news of the taste or the prompt, or a tip. Old words fade out first."""

    def __init__(self, context: SceneContext, activity: PaintingActivity) -> None:
        self._context, self._activity = context, activity
        self._text, self._alpha = "", 0.0
        self._news, self._news_s = "", -NEWS_S
        self._tips_s = context.now_s
        alone = len(activity.sheet.brushes) == 1
        self._hand_tips = [tip for tip in _HAND_TIPS if not (alone and tip == "second_hand")]

    def announce(self, text: str) -> None:
        self._news, self._news_s = text, self._context.now_s

    def update(self, elapsed_s: float) -> None:
        text = self._wanted_text()
        if self._alpha == 0:
            self._text = text
        self._alpha = clamp(self._alpha + (1 if text == self._text else -1) * elapsed_s / FADE_S)

    def draw(self, painter: Painter, box: Box) -> None:
        theme = self._context.theme
        colour = theme.text if self._text == self._news else theme.muted
        painter.text(self._text, *box.centre, LARGE, colour, self._alpha, max_width=box.width)

    def _wanted_text(self) -> str:
        activity, words, now_s = self._activity, self._context.words, self._context.now_s
        edges = [pointer.edge for pointer in self._context.pointers if pointer.is_hand]
        by_hand = bool(edges) or (self._context.input.has_sensor and not activity.pens.held)
        if max(edges, default=0) > 0.7:
            return words("tip.edge")
        if trial := activity.state.trial:
            return words("study.drawing", number=trial.drawing, count=DRAWINGS)
        if self._news and now_s - self._news_s < NEWS_S:
            return self._news
        if not activity.sheet.strokes:
            self._tips_s = now_s
            if activity.is_communal:
                return words("tip.communal")
            return words("tip.begin" if by_hand else "tip.begin_mouse")
        tips = self._hand_tips if by_hand else _MOUSE_TIPS
        return words(f"tip.{tips[int((now_s - self._tips_s) / TIP_S) % len(tips)]}")
