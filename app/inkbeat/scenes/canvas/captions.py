"""The caption: one line of words beside the sheet."""

from inkbeat.activities.painting.activity import PaintingActivity
from inkbeat.activities.study.canvas import DRAWINGS
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import second_of

FADE_S = 0.25
NEWS_S = 5.0
TIP_S = 8.0
_PANEL_TIPS = {
    True: ("lift", "choose", "depth", "choose", "still", "second_hand", "afresh"),
    False: ("choose", "wheel", "still", "keys"),
}
_BRUSH_TIPS = {True: ("rest_ends", "rest_on_ink", "depth", "second_hand"), False: ("tap", "digits")}
"""By whether a hand is painting. The brush's are said once, and then the sheet is left alone."""


class CanvasCaption:
    """Shows a warning, news of the taste or the prompt, or a tip. Old words fade out first."""

    def __init__(self, context: SceneContext, activity: PaintingActivity) -> None:
        self._context, self._activity = context, activity
        self._text, self._alpha = "", 0.0
        self._news, self._news_s = "", -NEWS_S
        self._tips_s = context.now_s
        is_untrue = {
            "second_hand": len(activity.sheet.brushes) == 1,
            "afresh": context.input.source.is_camera,
        }
        self._is_brush = isinstance(activity.sheet, InkSheet)
        self._tips = {
            by_hand: [tip for tip in tips if not is_untrue.get(tip)]
            for by_hand, tips in (_BRUSH_TIPS if self._is_brush else _PANEL_TIPS).items()
        }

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
        if self._is_brush and self._text:
            second = second_of(self._text)
            width = min(max(text_width(self._text, LARGE), text_width(second, BODY)), box.width)
            paper = Box.around(*box.centre, width + 50, 104 if second else 66)
            painter.box(paper, theme.background, 0.93 * self._alpha, radius=33, soft=18)
        draw_phrase(
            painter, self._text, *box.centre, LARGE, colour, self._alpha, max_width=box.width
        )

    def _wanted_text(self) -> str:
        activity, words, now_s = self._activity, self._context.words, self._context.now_s
        hands = [pointer for pointer in self._context.pointers if pointer.is_hand]
        by_hand = bool(hands) or (self._context.input.has_sensor and not activity.pens.held)
        # A hand on a button gets no arrows: it is where it wants to be.
        is_on_button = self._context.controls.is_over_button
        if any(hand.is_out_of_range and not is_on_button(hand) for hand in hands):
            return words("tip.edge")
        if trial := activity.state.trial:
            return words("study.drawing", number=trial.drawing, count=DRAWINGS)
        if self._news and now_s - self._news_s < NEWS_S:
            return self._news
        if not activity.sheet.has_ink:
            self._tips_s = now_s
            if hands and not any(hand.pen_down for hand in hands):
                return words("tip.open")
            if activity.is_communal:
                return words("tip.communal")
            if by_hand and not hands:
                is_camera = self._context.input.source.is_camera
                return words("attract.invite_camera" if is_camera else "attract.invite")
            return words("tip.begin" if by_hand else "tip.begin_mouse")
        tips, number = self._tips[by_hand], int((now_s - self._tips_s) / TIP_S)
        if self._is_brush and number >= len(tips):
            return ""
        return words(f"tip.{tips[number % len(tips)]}")
