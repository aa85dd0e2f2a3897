"""What the scenes that lead back to the editor share."""

from functools import partial

from inkbeat.scenes.editor.layout import layout_of
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.theme import HEADING, TARGET
from inkbeat.ui.widgets.buttons import Button


class EditorSubscene(Scene):
    role = "chart"
    resumes_as = "editor"
    idle_factor = 3.0

    def back_button(self) -> Button:
        box, context = layout_of(self.context.area).head._replace(width=TARGET), self.context
        back = partial(context.go, "editor", resumed=True)
        return Button(
            "back", box, back, context.words("stage.back"), icons.BACK, ("ESCAPE",), "Esc"
        )

    def draw_title(self, painter: Painter, title: str) -> None:
        head, colour = layout_of(self.context.area).head, self.context.theme.text
        room = head.width - 3 * TARGET
        painter.text(title, *head.centre, HEADING, colour, weight="Light", max_width=room)
