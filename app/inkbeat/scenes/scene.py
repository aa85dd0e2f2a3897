"""The base class of scenes."""

from pkgutil import resolve_name
from typing import ClassVar

from inkbeat.hands.pointer import Pointer
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.names import scene_paths
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.widgets.buttons import Button


class Scene:
    """One screen, which draws an activity and passes input on to it.

    A constructor parameter that is named after a member of `Services` is given that service.
    Each frame the stage calls the `on_` methods, `update`, `buttons` and `draw`, in that order.
    Scripted visits skip most calls of `draw`, so nothing but the picture may depend on it.
    """

    role: ClassVar[str] = "attract"
    """The name of its mode, or else "attract", "choose" or "staff"."""
    resumes_as: ClassVar[str | None] = None
    """The scene to open, with `resumed=True`, if the program is killed during this one."""
    idle_factor = 1.0
    """Multiplies the wait before the idle countdown."""
    shows_cursor = True
    is_photographed = False
    """If so, a hand that holds up a phone gets no hint."""
    paints_every_pixel = False
    """If so the window is not cleared first, which takes software GL some 2 ms."""
    outlasts_turn = False
    """Whether it may be finished after `visit.turn_minutes` have run out."""

    def __init__(self, context: SceneContext) -> None:
        self.context = context
        self.opened_s = context.now_s

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        """Make the textures that would stall a frame. Called at the start, if its mode is on."""

    @classmethod
    def reported_name(cls) -> str:
        """Return its name in the stats file and the console."""
        return cls.__name__.removesuffix("Scene").lower()

    @property
    def age_s(self) -> float:
        return self.context.now_s - self.opened_s

    def on_pointer(self, pointer: Pointer) -> None:
        """Take one sample of a hand or the mouse. There may be several in a frame."""

    def on_key(self, key: KeyEvent) -> bool:
        """Return True to keep the key from the buttons."""
        return False

    def on_text(self, text: str) -> None:
        """Take what a key typed, after `on_key` has had the key."""

    def on_mouse(self, mouse: MouseEvent) -> None:
        """Take a mouse event that no button took, in units."""

    def update(self, elapsed_s: float) -> None:
        """Move on to `context.now_s`."""

    def buttons(self) -> list[Button]:
        """Return this frame's buttons. The stage draws them over the scene and presses them."""
        return []

    def draw(self, painter: Painter) -> None:
        """Paint the whole picture."""

    def save_draft(self) -> None:
        """Store the work in progress, because the program is about to restart."""

    def leave(self) -> None:
        """Save the visitor's work and stop what plays. Called once, however the scene ends."""


def scene_class(name: str) -> type[Scene]:
    found: type[Scene] = resolve_name(scene_paths()[name])
    return found
