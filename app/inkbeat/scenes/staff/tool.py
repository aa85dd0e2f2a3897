"""The base class of the scenes behind the staff menu."""

from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.geometry import Box
from inkbeat.ui.widgets.buttons import Button


class StaffTool(Scene):
    """A staff scene that returns to the scene named `back` when it is done."""

    role = "staff"
    idle_factor = 5.0

    def __init__(self, context: SceneContext, back: str = "attract") -> None:
        super().__init__(context)
        self._back = back

    def go_back(self) -> None:
        self.context.go(self._back)

    def done_button(self, box: Box) -> Button:
        label, ink = self.context.words("stage.done"), self.context.theme.text
        return Button(
            "done", box, self.go_back, label, icons.CHECK, ("ESCAPE", "ENTER"), accent=ink
        )
