"""What the screens behind the staff menu share."""

from inkbeat.screens import icons
from inkbeat.screens.buttons import Button
from inkbeat.screens.geometry import Box
from inkbeat.screens.scene import Scene
from inkbeat.screens.stage import Stage


class StaffTool(Scene):
    role = "staff"
    patience = 5.0

    def __init__(self, stage: Stage, back: str = "attract") -> None:
        super().__init__(stage)
        self._back = back

    def go_back(self) -> None:
        self.stage.go(self._back)

    def done_button(self, box: Box) -> Button:
        label, ink = self.stage.words("stage.done"), self.stage.theme.text
        return Button(
            "done", box, self.go_back, label, icons.CHECK, ("ESCAPE", "ENTER"), accent=ink
        )
