"""Overlays on every scene: the cursor, the dwell ring, the idle countdown and starting afresh."""

import math
from collections.abc import Sequence

from inkbeat.hands.pointer import Pointer
from inkbeat.hands.vectors import unit
from inkbeat.ink import DON, INKS, Rgb, mix
from inkbeat.ui.drawing.painter import WHITE, Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import HEADING, LARGE, Theme
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import Words

# A middle tone, so that both dark and light text can be read over it.
_RING = mix(INKS[4], WHITE, 0.25)
_RING_ON_INK = mix(INKS[4], (0.0, 0.0, 0.0), 0.55)


def draw_cursor(painter: Painter, theme: Theme, pointer: Pointer, buttons: Sequence[Box]) -> None:
    """Paint a dot with a rim, which reddens as the hand nears the limit of the sensor's range."""
    x, y = painter.area.at(pointer.x, pointer.y)
    radius = 17 if pointer.is_hand else 8
    colour = mix(theme.text, DON, pointer.edge)
    painter.circle(x, y, radius + 4, theme.background, 0.9)
    painter.circle(x, y, radius, colour)
    if pointer.edge > 0:
        painter.circle(x, y, radius + 22 * pointer.edge, DON, 0.6 * pointer.edge, stroke=4)
        draw_way_back(painter, theme, pointer, buttons)


def draw_way_back(
    painter: Painter, theme: Theme, pointer: Pointer, buttons: Sequence[Box] = ()
) -> None:
    """Paint arrowheads that lead a hand back into range. Toward the visitor is drawn as down.

    Where they would cover one of the `buttons`, there is only one, close to the cursor.
    """
    across, down, deeper = pointer.way_back
    along_x, along_y, _ = unit((across, down - deeper, 0.0))
    x, y = painter.area.at(pointer.x, pointer.y)
    tips = [(x + along_x * ahead, y + along_y * ahead) for ahead in (84, 118, 152)]
    if any(box.grown(12).contains(*tip) for box in buttons for tip in tips):
        tips = [(x + along_x * 42, y + along_y * 42)]
    for step, tip in enumerate(tips):
        alpha = ease_out(pointer.edge) * (1 - 0.25 * step)
        for side in (-24, 24):
            end = tip[0] - 22 * along_x - side * along_y, tip[1] - 22 * along_y + side * along_x
            painter.line(tip, end, 8, theme.text, alpha)


def draw_dwell_ring(painter: Painter, pointer: Pointer, progress: float, ink: Rgb = _RING) -> None:
    x, y = painter.area.at(pointer.x, pointer.y)
    painter.circle(x, y, 51, ink, 0.25 * ease_out(6 * progress), stroke=10)
    painter.arc(x, y, 51, progress, ink, stroke=10)


def draw_hand_on_button(
    painter: Painter, pointer: Pointer, progress: float, is_on_ink: bool
) -> None:
    ink = _RING_ON_INK if is_on_ink else _RING
    x, y = painter.area.at(pointer.x, pointer.y)
    painter.circle(x, y, 17, ink, 0.7)
    draw_dwell_ring(painter, pointer, progress, ink)


def draw_countdown(
    painter: Painter, theme: Theme, words: Words, left_s: float, total_s: float
) -> None:
    alpha = ease_out((total_s - left_s) / 0.5)
    x, y = painter.area.centre
    painter.fill(painter.area, theme.background, 0.96 * alpha)
    painter.circle(x, y - 110, 130, theme.outline, alpha, stroke=4)
    painter.arc(x, y - 110, 135, left_s / total_s, INKS[4], alpha, stroke=14)
    painter.text(str(math.ceil(left_s)), x, y - 110, 120, theme.text, alpha, weight="Light")
    draw_phrase(painter, words("stage.still_there"), x, y + 120, HEADING, theme.text, alpha)
    draw_phrase(painter, words("stage.move_to_stay"), x, y + 240, LARGE, theme.muted, alpha)


def draw_afresh(painter: Painter, theme: Theme, words: Words, progress: float) -> None:
    alpha = ease_out(5 * progress - 0.5)
    x, y = painter.area.centre
    label = words("stage.afresh")
    card = Box.around(x, y, text_width(label, LARGE) + 140, 380)
    painter.box(card, theme.background, 0.94 * alpha, radius=48, soft=16)
    painter.circle(x, y - 45, 86, theme.outline, alpha, stroke=4)
    painter.arc(x, y - 45, 91, progress, INKS[4], alpha, stroke=14)
    draw_phrase(painter, label, x, y + 115, LARGE, theme.text, alpha)
