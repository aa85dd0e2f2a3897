"""The staff's scene for calibrating the hand sensor."""

import math

from inkbeat.hands.calibration import CALIBRATION_RECORD, CAMERA_CALIBRATION_RECORD, HandCalibration
from inkbeat.hands.guided_calibration import CalibrationRefusal, CalibrationStep, GuidedCalibration
from inkbeat.hands.sources import SensorStatus
from inkbeat.ink import DON, INKS, KAT
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.staff.tool import StaffTool
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, approach, ease_out
from inkbeat.ui.theme import BODY, HEADING, LARGE
from inkbeat.ui.widgets.buttons import Button, back_button

_POINTS = list(CalibrationStep)[:6]
_RESULT_S = 6.0
_SOUNDS = {CalibrationStep.DONE: "finish", CalibrationStep.REFUSED: "refuse"}


class CalibrateScene(StaffTool):
    """Shows the targets of a `GuidedCalibration`, and saves its result."""

    def __init__(self, context: SceneContext, records: Records, back: str = "attract") -> None:
        super().__init__(context, back)
        self.guide = GuidedCalibration(context.config.canvas.columns, context.config.canvas.rows)
        self.shows_cursor = False
        self._records = records
        self._changed_s = context.now_s
        self._target = self._check = self.guide.target or (0.5, 0.5)

    def update(self, elapsed_s: float) -> None:
        context, guide = self.context, self.guide
        if guide.update(context.input.tracker.hands, context.now_s):
            self._changed_s = context.now_s
            context.sound(_SOUNDS.get(guide.step, "choose"))
            if guide.result:
                camera = context.input.tracker.hands[0].is_from_camera
                name = CAMERA_CALIBRATION_RECORD if camera else CALIBRATION_RECORD
                self._records.get(name, HandCalibration).save(guide.result)
                context.input.tracker.calibrate(guide.result, camera=camera)
        self.shows_cursor = guide.step is CalibrationStep.DONE or not context.input.tracker.hands
        if target := guide.target:
            self._check = target if guide.step is CalibrationStep.CHECK else self._check
            x, y = (
                approach(a, b, elapsed_s, 0.09) for a, b in zip(self._target, target, strict=True)
            )
            self._target = x, y
        elif context.now_s - self._changed_s > _RESULT_S:
            if guide.refusal in (None, CalibrationRefusal.TIMED_OUT):
                self.go_back()
            else:
                guide.restart()

    def buttons(self) -> list[Button]:
        x, y = self.context.area.centre[0], self.context.area.bottom - 90
        label = self.context.words("stage.back")
        box = Box.around(x, y, 240, 88)
        return [back_button(box, self.go_back, label, dwell=False)]

    def draw(self, painter: Painter) -> None:
        if self.guide.target:
            self._draw_step(painter)
        else:
            self._draw_result(painter)

    def _draw_step(self, painter: Painter) -> None:
        context, guide, theme = self.context, self.guide, self.context.theme
        index, (middle, _) = _POINTS.index(guide.step), context.area.centre
        colour = INKS[round(index * 9 / (len(_POINTS) - 1))]
        for number in range(len(_POINTS)):
            ink = theme.text if number <= index else theme.outline
            painter.circle(middle + 36 * (number - 2.5), 150, 9, ink)
        x, y = context.area.at(*self._target)
        pulse = (self.age_s / 1.4) % 1
        is_depth = guide.step in (CalibrationStep.NEAR, CalibrationStep.FAR)
        if is_depth:
            spread = pulse if guide.step is CalibrationStep.NEAR else 1 - pulse
            painter.circle(x, y, 70 + 110 * spread, colour, math.sin(math.pi * pulse) / 2, stroke=5)
        else:
            painter.circle(x, y, 30 + 50 * ease_out(pulse), colour, (1 - pulse) / 2, stroke=5)
        if guide.step is CalibrationStep.NEAR and guide.checked_at:
            self._draw_miss(painter, guide.checked_at)
        painter.circle(x, y, 62, theme.outline, stroke=4)
        painter.circle(x, y, 26, colour)
        painter.arc(x, y, 66, guide.progress, colour, stroke=12)

        task = context.words(f"calibrate.{guide.step.value if is_depth else 'point'}")
        painter.paragraph(task, Box.around(middle, 275, 1060, 160), HEADING, theme.text)
        if (
            not context.input.tracker.hands
            and context.input.source.status is not SensorStatus.STREAMING
        ):
            painter.text(self.sensor_state(), middle, 800, LARGE, DON, max_width=1300)
        elif not context.input.tracker.hands:
            key = "attract.invite_camera" if context.input.source.is_camera else "calibrate.no_hand"
            painter.text(context.words(key), middle, 800, LARGE, DON)
        elif guide.error_panels is not None:
            painter.text(self._error(), middle, 800, LARGE, theme.muted)
        else:
            hint = context.words("calibrate.reach")
            painter.paragraph(hint, Box.around(middle, 800, 980, 100), BODY, theme.muted)

    def _draw_miss(self, painter: Painter, landed: tuple[float, float]) -> None:
        """Show where the fourth point was wanted, and where it landed."""
        area, theme = self.context.area, self.context.theme
        wanted, got = area.at(*self._check), area.at(*landed)
        painter.circle(*wanted, 40, theme.outline, stroke=4)
        painter.line(wanted, got, 4, theme.muted)
        painter.circle(*got, 12, theme.text)

    def _draw_result(self, painter: Painter) -> None:
        context, guide = self.context, self.guide
        theme, words = context.theme, context.words
        x, y = context.area.centre
        icon, colour = (icons.CROSS, DON) if guide.refusal else (icons.CHECK, KAT)
        left = 1 - (context.now_s - self._changed_s) / _RESULT_S
        # The middle stays empty, since the hand's dot starts there.
        painter.arc(x, y - 360, 100, left, colour, stroke=8)
        painter.icon(icon, x, y - 360, 96, colour)
        message = words(f"calibrate.{guide.refusal.value if guide.refusal else 'done'}")
        painter.paragraph(message, Box.around(x, y - 130, 1200, 200), HEADING, theme.text)
        if guide.error_panels is not None:
            painter.text(self._error(), x, y + 120, LARGE, theme.muted)
        if guide.refusal:
            painter.text(words("calibrate.kept"), x, y + 190, LARGE, theme.muted)

    def _error(self) -> str:
        guide = self.guide
        return self.context.words("calibrate.error", panels=guide.error_panels, mm=guide.error_mm)
