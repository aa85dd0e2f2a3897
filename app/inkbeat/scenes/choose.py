"""The choice of modes."""

from functools import partial
from pkgutil import resolve_name

from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.ink import mix
from inkbeat.modes import modes
from inkbeat.modes.mode import Mode
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE
from inkbeat.ui.widgets.buttons import Button


class ChooseScene(Scene):
    """Offers each mode as a large card."""

    role = "choose"
    idle_factor = 0.4

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._pictures = {name: resolve_name(mode.card) for name, mode in modes().items()}

    def buttons(self) -> list[Button]:
        x, y = self.context.area.centre
        boxes = Box.around(x, y - 30, 1300, 700).columns(len(modes()), 100)
        return [
            Button(
                mode.name,
                box,
                partial(self.context.go, mode.first_scene),
                face=partial(self._draw_card, mode),
            )
            for mode, box in zip(modes().values(), boxes, strict=True)
        ]

    def draw(self, painter: Painter) -> None:
        context = self.context
        by_hand = any(pointer.is_hand for pointer in context.pointers)
        hint = context.words("choose.hint" if by_hand else "choose.hint_mouse")
        x, y = context.area.centre
        painter.text(hint, x, y + 420, LARGE, context.theme.muted)

    def _draw_card(self, mode: Mode, painter: Painter, box: Box, hover: float) -> None:
        theme, words = self.context.theme, self.context.words
        painter.box(box.grown(2 + 3 * hover), mix(theme.outline, theme.text, hover), radius=50)
        painter.box(box, sheet_colour(theme.name), radius=48)
        x, y = box.centre
        self._pictures[mode.name](painter, self.context, x, y - 100, self.age_s)
        painter.text(words(f"choose.{mode.name}"), x, y + 170, 96, theme.text, weight="Light")
        about = words(f"choose.{mode.name}_about")
        painter.text(about, x, y + 265, BODY, theme.muted, max_width=box.width - 30)
