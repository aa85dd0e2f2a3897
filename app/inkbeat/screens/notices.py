"""The line at the top of the picture: news, or that there is no sensor."""

from typing import TYPE_CHECKING

from inkbeat.hands.sources import SensorStatus
from inkbeat.scalars import clamp
from inkbeat.screens.drawing.lettering import text_width
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import BODY

if TYPE_CHECKING:
    from inkbeat.screens.stage import Stage

_SHOWN_S = 4.0
# Sensors take a moment to answer, and until then nothing is wrong.
_SENSOR_GRACE_S = 1.0


class Notices:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._text = ""
        self._started_s = self._since_s = self._until_s = stage.now_s

    def show(self, text: str) -> None:
        """Show a line for a few seconds."""
        now_s = self._stage.now_s
        if text != self._text or now_s >= self._until_s:
            self._text, self._since_s = text, now_s
        self._until_s = now_s + _SHOWN_S

    @property
    def alpha(self) -> float:
        """How plainly a notice shows, so that a heading beneath it can give way."""
        now_s = self._stage.now_s
        if now_s >= self._until_s:
            return float(self._misses_sensor())
        return clamp(5 * min(now_s - self._since_s + 0.05, self._until_s - now_s))

    def draw(self, painter: Painter) -> None:
        if alpha := self.alpha:
            is_news = self._stage.now_s < self._until_s
            text = self._text if is_news else self._stage.words("stage.no_sensor")
            self._draw_slip(painter, text, alpha)

    def _misses_sensor(self) -> bool:
        """It is said until someone is using the mouse or the keys."""
        stage = self._stage
        unused = not (stage.visit and stage.visit.has_mouse_or_keys)
        return (
            (unused or stage.scene.role == "choose")
            and stage.scene.role != "staff"
            and stage.config.hands.source != "none"
            and stage.senses.source.status in (SensorStatus.ABSENT, SensorStatus.SILENT)
            and stage.now_s - self._started_s > _SENSOR_GRACE_S
        )

    def _draw_slip(self, painter: Painter, text: str, alpha: float) -> None:
        theme = self._stage.theme
        width = min(text_width(text, BODY) + 56, painter.area.width - 40)
        x = painter.area.centre[0]
        painter.box(Box.around(x, 44, width, 60), theme.text, 0.88 * alpha, radius=30)
        painter.text(text, x, 44, BODY, theme.ground, alpha, most_width=width - 40)
