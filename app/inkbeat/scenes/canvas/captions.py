"""The one line of words beside the sheet: a warning, news of the taste or a prompt, or a tip."""

from collections.abc import Sequence

from inkbeat.activities.painting.state import PaintingState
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
_FAMILIES = {"blue": (0, 3), "violet": (2, 5), "pink": (5, 8), "red": (7, 10)}
"""Runs of inks, as start and stop. An even taste gives each 0.3."""
_NAMED_AT = 0.6
_DROPPED_AT = 0.36


class CanvasCaption:
    """Fades the old words out before the new ones come in."""

    def __init__(self, context: SceneContext, sitting: PaintingState, *, communal: bool) -> None:
        self.text = ""
        self._context, self._sitting, self._communal = context, sitting, communal
        self._alpha = 0.0
        self._news = ("", -NEWS_S)
        self._tips_s = context.now_s
        alone = len(sitting.easel.brushes) == 1
        self._hand_tips = [tip for tip in _HAND_TIPS if not (alone and tip == "second_hand")]

    def announce(self, text: str) -> None:
        self._news = (text, self._context.now_s)

    def update(self, elapsed_s: float, *, has_pen: bool) -> None:
        text = self._words_now(has_pen)
        if self._alpha == 0:
            self.text = text
        self._alpha = clamp(self._alpha + (1 if text == self.text else -1) * elapsed_s / FADE_S)

    def draw(self, painter: Painter, box: Box) -> None:
        colour = (
            self._context.theme.text if self.text == self._news[0] else self._context.theme.muted
        )
        painter.text(self.text, *box.centre, LARGE, colour, self._alpha, max_width=box.width)

    def _words_now(self, has_pen: bool) -> str:
        context, words, trial = self._context, self._context.words, self._sitting.trial
        edges = [pointer.edge for pointer in context.pointers if pointer.is_hand]
        by_hand = bool(edges) or (not has_pen and context.input.has_sensor)
        if max(edges, default=0) > 0.7:
            return words("tip.edge")
        if trial:
            return words("study.drawing", number=trial.drawing, count=DRAWINGS)
        if self._news[0] and context.now_s - self._news[1] < NEWS_S:
            return self._news[0]
        if not self._sitting.easel.strokes:
            self._tips_s = context.now_s
            if self._communal:
                return words("tip.communal")
            return words("tip.begin" if by_hand else "tip.begin_mouse")
        tips = self._hand_tips if by_hand else _MOUSE_TIPS
        return words(f"tip.{tips[int((context.now_s - self._tips_s) / TIP_S) % len(tips)]}")


def liked_family(taste: Sequence[float], named: str | None) -> str | None:
    """Return the colour to name to the visitor, keeping `named` until it is clearly wrong."""
    liking = {name: sum(taste[start:stop]) for name, (start, stop) in _FAMILIES.items()}
    best = max(liking, key=liking.__getitem__)
    if named and liking[named] > _DROPPED_AT and liking[best] < liking[named] + 0.3:
        return named
    return best if liking[best] >= _NAMED_AT else None
