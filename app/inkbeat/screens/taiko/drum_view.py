"""The drum as it is seen, with the hands over it."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from inkbeat.canvas.render.sheet import ink_on
from inkbeat.chart.judging.strikes import Source
from inkbeat.chart.notes import hit_kind
from inkbeat.hands.drumming import RIM, DrumHand
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box, ease_out
from inkbeat.screens.stage import Stage
from inkbeat.screens.taiko.notes import CODES, draw_notes, kept_picture
from inkbeat.screens.taiko.sprites import Paper, laid
from inkbeat.screens.theme import BODY, LARGE, Theme

ASPECT = 2.7
_SPAN = 1.04
_MARK_S = 0.3
_PICTURE_PX = (648, 240)
_ZONES = ((True, False), (False, False), (False, True), (True, True))
"""Kat or not and right or not, in the order of the keys."""


class DrumView:
    def __init__(self) -> None:
        self._box: Box | None = None
        self._struck_s = dict.fromkeys(_ZONES, -math.inf)

    def show(self, kat: bool, right: bool, now_s: float) -> None:
        """Leave the mark of a strike."""
        self._struck_s[kat, right] = now_s

    def skin(self, area: Box) -> tuple[float, float]:
        """Return the middle of the drum and half the width of its skin, as last drawn."""
        box = self._box or area.grown(-area.width / 4)
        return box.centre[0], RIM * box.width / 2 / _SPAN

    def draw(
        self,
        painter: Painter,
        stage: Stage,
        box: Box,
        source: Source,
        hands: Sequence[DrumHand],
        alpha: float = 1.0,
    ) -> None:
        theme, settings = stage.theme, stage.config.hands.drum
        self._box = box = box.fit(ASPECT)
        (x, y), half = box.centre, box.width / 2 / _SPAN
        halved = source == "air" and settings.layout != "zones"
        picture = kept_picture(painter, ("drum", theme.name, halved), lambda: _drum(theme, halved))
        turned = halved and settings.mirrored
        painter.image(picture, box, alpha=alpha, uv=(1, 0, 0, 1) if turned else (0, 0, 1, 1))

        size = 0.3 * box.height
        marks = []
        for (kat, right), key in zip(_ZONES, stage.config.play.keys, strict=True):
            across = (0.8 if kat else 0.27) * (1 if right else -1)
            if halved:
                across = -0.45 if kat != turned else 0.45
            age = (stage.now_s - self._struck_s[kat, right]) / _MARK_S
            if age < 1:
                grown = size * (0.9 + 0.45 * ease_out(2 * age))
                marks.append((kat, x + half * across, y, grown, (1 - age) ** 0.7))
            if source == "keys":
                lettering = LARGE if len(key) == 1 and box.height > 200 else BODY
                painter.text(key, x + half * across, y, lettering, theme.text, 0.75 * alpha)
        for hand in hands:
            at, lift = x + half * 0.94 * hand.x, 0.8 * box.height * hand.height
            shadow = Box.around(at, y + 6, size * (1 - 0.4 * hand.height), 0.3 * size)
            painter.box(shadow, theme.text, 0.2 * alpha, radius=size, soft=10)
            # A drumstick, with the note that it would play for its head.
            lean = size * (1.0 if hand.side == "right" else -1.0)
            head = (at, y + 0.25 * size - lift)
            grip = (at + 1.25 * lean, head[1] + size * (1.1 + 0.7 * hand.height))
            painter.line(head, grip, 0.17 * size, theme.text, 0.9 * alpha)
            marks.insert(0, (hand.kat, *head, 0.85 * size, 1.0))
        if marks:
            kats, xs, ys, sizes, alphas = np.array(marks).T
            codes = [CODES[hit_kind(kat=bool(kat), big=False)] for kat in kats]
            draw_notes(painter, theme, codes, xs, ys, sizes, alpha=alpha * alphas)


def _drum(theme: Theme, halved: bool) -> Image.Image:
    """A red skin in a blue rim, or where left and right decide, half of each."""
    paper = Paper.cut(*_PICTURE_PX, _SPAN, seed=5)
    red, blue = ink_on(theme.name, 9), ink_on(theme.name, 0)
    whole = 1 - paper.reach
    if halved:
        skin = np.minimum(whole, ASPECT * paper.x - 0.03)
        rim = np.minimum(whole, -ASPECT * paper.x - 0.03)
    else:
        skin = 0.8 - paper._replace(x=paper.x * 0.8 / RIM).reach
        rim = np.minimum(whole, -skin - 0.045)
    washes = [(0.62 * paper.ink(skin, 0.5), red), (0.62 * paper.ink(rim, 0.5), blue)]
    return laid(washes, paper.cover(whole), theme.name)
