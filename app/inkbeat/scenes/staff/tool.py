"""The base class of the scenes behind the staff menu."""

from inkbeat.hands.sources.source import DisabledSource
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.ui.geometry import Box
from inkbeat.ui.widgets.buttons import Button, done_button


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
        return done_button(self.context, box, self.go_back, "ENTER")

    def sensor_state(self) -> str:
        """Return a sentence that says whether the sensor works, and if not, why."""
        source = self.context.input.source
        state = "off" if isinstance(source, DisabledSource) else source.status.name.lower()
        return self.context.words(f"sensor.{state}")


def in_one_language(buttons: list[Button]) -> list[Button]:
    """Drop the labels' second language, which is for visitors."""
    for button in buttons:
        button.label = str(button.label)
    return buttons
