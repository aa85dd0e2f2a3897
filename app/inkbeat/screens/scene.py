"""What a scene is."""

from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, Literal

from inkbeat.hands.pointer import Pointer
from inkbeat.screens.buttons import Button
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.events import Key, Mouse
from inkbeat.screens.scene_names import SCENES

if TYPE_CHECKING:
    from inkbeat.screens.stage import Stage


class Scene:
    """Draws the state of some rules and passes input on to them.

    Each frame the stage calls the `on_` methods, `update`, `buttons` and `draw`, in that order.
    Scripted visits skip most calls of `draw`, so nothing but the picture may depend on it.
    """

    role: ClassVar[Literal["attract", "choose", "canvas", "chart", "staff"]] = "attract"
    resumes_as: ClassVar[str | None] = None
    """The scene to open, with `resumed=True`, if the program is killed during this one."""
    patience = 1.0
    """Stretches the wait before the idle countdown."""
    shows_cursor = True

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.opened_s = stage.now_s

    @property
    def age_s(self) -> float:
        return self.stage.now_s - self.opened_s

    def on_pointer(self, pointer: Pointer) -> None:
        """Take one sample of a hand or the mouse. There may be several in a frame."""

    def on_key(self, key: Key) -> bool:
        """Return True to keep the key from the buttons."""
        return False

    def on_mouse(self, mouse: Mouse) -> None:
        """Take a mouse event that no button took, in units."""

    def update(self, elapsed_s: float) -> None:
        """Move on to `stage.now_s`."""

    def buttons(self) -> list[Button]:
        """Return this frame's buttons. The stage draws them over the scene and presses them."""
        return []

    def draw(self, painter: Painter) -> None:
        """Paint the whole picture, on clean paper."""

    def save_draft(self) -> None:
        """Store the work in progress, because the program is about to restart."""

    def leave(self) -> None:
        """Save the visitor's work and stop what plays. Called once, however the scene ends."""


def scene_class(name: str) -> type[Scene]:
    module, _, class_name = SCENES[name].rpartition(".")
    found: type[Scene] = getattr(import_module(f"{__package__}.{module}"), class_name)
    return found
