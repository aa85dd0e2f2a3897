"""What a widget needs in order to draw itself."""

from collections.abc import Callable

from inkbeat.ui.geometry import Box
from inkbeat.ui.notices import Notices
from inkbeat.ui.theme import Theme
from inkbeat.ui.words import Words


class UiContext:
    """The time, the picture's size, the look and the language, which may all change each frame."""

    now_s: float
    area: Box
    """The whole picture, in units."""
    scale: float
    """Pixels to the unit."""
    theme: Theme
    words: Words

    def __init__(self, notices: Notices, play_sound: Callable[[str, float], object]) -> None:
        self._notices, self._play_sound = notices, play_sound

    @property
    def notice_alpha(self) -> float:
        """The opacity of the notice at the top of the picture."""
        return self._notices.alpha(self.now_s)

    def notify(self, text: str) -> None:
        """Show a line at the top of the picture for a few seconds."""
        self._notices.show(text, self.now_s)

    def sound(self, name: str, gain: float = 1.0) -> None:
        """Play one of the short sounds."""
        self._play_sound(name, gain)
