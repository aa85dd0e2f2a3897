"""What every scene is given."""

from typing import Any, NamedTuple

from inkbeat.activities.visit import VisitState
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.config.file import Config
from inkbeat.ui.context import UiContext
from inkbeat.ui.input import Input
from inkbeat.ui.widgets.controls import Controls


class SceneChange(NamedTuple):
    """A scene to open before the next frame."""

    scene: str | type
    options: dict[str, Any]


class SceneContext(UiContext):
    """The settings, the input, the visit and the way to other scenes. It holds no service."""

    config: Config
    input: Input
    controls: Controls
    visit: VisitState
    change: SceneChange | None = None
    is_ending_visit = False

    @property
    def pointers(self) -> list[Pointer]:
        return self.input.pointers

    def keep_awake(self) -> None:
        """Count this moment as the visitor's activity, which holds off the idle countdown."""
        self.visit.active_s = self.now_s

    def go(self, scene: str | type, **options: Any) -> None:
        """Change scene before the next frame. The options go to its constructor."""
        self.change = SceneChange(scene, options)

    def home(self) -> None:
        """Offer the choice of modes, or start the only one."""
        settings = self.config.visit
        self.go("choose" if settings.has_choice else settings.modes[0].first_scene)

    def leave_mode(self) -> None:
        """Go back to the choice of modes, or end the visit if there is no other mode."""
        if self.config.visit.has_choice:
            self.home()
        else:
            self.end_visit()

    def end_visit(self) -> None:
        """Save the work, forget the visitor and go back to attract."""
        self.is_ending_visit = True
        self.go("attract")
