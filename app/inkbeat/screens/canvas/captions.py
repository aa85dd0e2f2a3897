"""The one line of words under a sheet."""

from typing import TYPE_CHECKING

from inkbeat.canvas.agents.agent import Floats
from inkbeat.hands.sources import SensorStatus
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import LARGE, Theme

if TYPE_CHECKING:
    from inkbeat.screens.stage import Stage

FADE_S = 0.25
_FAMILIES = {"blue": (0, 3), "violet": (2, 5), "pink": (5, 8), "red": (7, 10)}
"""Runs of inks, as start and stop. An even taste gives each 0.3."""
_NAMED_AT = 0.6
_DROPPED_AT = 0.36


class Caption:
    """Fades the old words out before the new ones come in."""

    def __init__(self) -> None:
        self.text = ""
        self._alpha = 0.0

    def say(self, text: str, elapsed_s: float) -> None:
        if self._alpha == 0:
            self.text = text
        step = elapsed_s / FADE_S
        self._alpha = (
            min(self._alpha + step, 1) if text == self.text else max(self._alpha - step, 0)
        )

    def draw(self, painter: Painter, theme: Theme, box: Box) -> None:
        x, y = box.centre
        painter.text(self.text, x, y, LARGE, theme.muted, self._alpha, most_width=box.width)


def has_sensor(stage: "Stage") -> bool:
    """Whether to speak of hands rather than of the mouse."""
    return stage.senses.source.status not in (SensorStatus.ABSENT, SensorStatus.SILENT)


def liked_family(taste: Floats, named: str | None) -> str | None:
    """Return the colour to name to the visitor, keeping `named` until it is clearly wrong."""
    shares = taste.tolist()
    liking = {name: sum(shares[start:stop]) for name, (start, stop) in _FAMILIES.items()}
    best = max(liking, key=liking.__getitem__)
    if named and liking[named] > _DROPPED_AT and liking[best] < liking[named] + 0.3:
        return named
    return best if liking[best] >= _NAMED_AT else None
