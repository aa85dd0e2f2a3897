"""The two large targets that offer the two modes."""

import math
from functools import partial
from itertools import product

from inkbeat.canvas.render.blots import VARIANTS
from inkbeat.canvas.render.sheet import sheet_colour
from inkbeat.chart.notes import Kind
from inkbeat.screens.buttons import Button
from inkbeat.screens.canvas.canvas import canvas_inkwell
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.scene import Scene
from inkbeat.screens.taiko.notes import draw_note
from inkbeat.screens.taiko.sprites import colour_of
from inkbeat.screens.theme import BODY, LARGE, mix

_PANEL = 54


class ChooseScene(Scene):
    role = "choose"
    patience = 0.4

    def buttons(self) -> list[Button]:
        x, y = self.stage.area.centre
        left, right = Box.around(x, y - 30, 1300, 700).columns(2, 100)
        return [
            Button(mode, box, partial(self.stage.go, scene), face=partial(self._draw_card, mode))
            for mode, scene, box in (("canvas", "canvas", left), ("chart", "songs", right))
        ]

    def draw(self, painter: Painter) -> None:
        stage = self.stage
        by_hand = any(pointer.is_hand for pointer in stage.pointers)
        hint = stage.words("choose.hint" if by_hand else "choose.hint_mouse")
        x, y = stage.area.centre
        painter.text(hint, x, y + 420, LARGE, stage.theme.muted)

    def _draw_card(self, mode: str, painter: Painter, box: Box, hover: float) -> None:
        theme, words = self.stage.theme, self.stage.words
        painter.box(box.grown(2 + 3 * hover), mix(theme.rule, theme.text, hover), radius=50)
        painter.box(box, sheet_colour(theme.name), radius=48)
        x, y = box.centre
        (self._draw_inks if mode == "canvas" else self._draw_notes)(painter, x, y - 100)
        painter.text(words(f"choose.{mode}"), x, y + 170, 96, theme.text, weight="Light")
        about = words(f"choose.{mode}_about")
        painter.text(about, x, y + 265, BODY, theme.muted, most_width=box.width - 30)

    def _draw_inks(self, painter: Painter, x: float, y: float) -> None:
        inkwell, smooth = canvas_inkwell(self.stage), not painter.is_software
        phase = 1.2 * self.age_s
        for number, (column, row) in enumerate(product(range(-4, 5), range(-2, 3))):
            near = math.exp(-((row - 1.4 * math.sin(0.7 * column - phase)) ** 2) / 1.3)
            place, size = (x + _PANEL * column, y + _PANEL * row), _PANEL * (0.3 + 0.7 * near)
            ink, alpha = column + 4 + (row > 0), 0.12 + 0.88 * near
            inkwell.blot(painter, *place, size, ink, alpha, number % VARIANTS, smooth)

    def _draw_notes(self, painter: Painter, x: float, y: float) -> None:
        theme, beats = self.stage.theme, 1.6 * self.age_s
        for index, kind in enumerate((Kind.DON, Kind.KAT, Kind.DON)):
            swell = math.exp(-4 * ((beats - index) % 4))
            at, radius, colour = x + 165 * (index - 1), 62 + 12 * swell, colour_of(kind, theme.name)
            if swell > 0.02:
                painter.circle(at, y, radius + 50 * (1 - swell), colour, 0.5 * swell, stroke=4)
            draw_note(painter, theme, kind, at, y, 2 * radius)
