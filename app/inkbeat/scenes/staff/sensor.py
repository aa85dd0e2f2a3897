"""The staff's live view of the hand sensor or the camera."""

from collections import deque
from itertools import pairwise

from inkbeat.hands.sources import SensorStatus
from inkbeat.hands.vectors import Vector
from inkbeat.hands.views import CameraView
from inkbeat.ink import DON, KAT
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.staff.tool import StaffTool, in_one_language
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.keystone import SQUARE
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, TARGET
from inkbeat.ui.widgets.buttons import Button

_VIEW_MM = 640.0
_SENSOR_MM = (80.0, 30.0)
_BONES = ((0, 1, 2, 3, 4), (0, 5, 9, 13, 17, 0), *(range(n, n + 4) for n in (5, 9, 13, 17)))


class SensorScene(StaffTool):
    """Shows the hands, the reach of each, and the status."""

    def __init__(self, context: SceneContext, back: str = "attract") -> None:
        super().__init__(context, back)
        self._frame_times_s: deque[float] = deque()
        self._aspect = 4 / 3

    def update(self, elapsed_s: float) -> None:
        self._frame_times_s.extend(self.context.now_s for _ in self.context.input.frames)
        while self._frame_times_s and self._frame_times_s[0] <= self.context.now_s - 1:
            self._frame_times_s.popleft()

    def buttons(self) -> list[Button]:
        box = Box(self.context.area.centre[0] + 360, 890, 300, TARGET)
        return in_one_language([self.done_button(box)])

    def draw(self, painter: Painter) -> None:
        context, theme, words = self.context, self.context.theme, self.context.words
        views = Box(context.area.centre[0] - 660, 200, 1320, 650)
        painter.text(words("staff.sensor"), views.x, 110, HEADING, theme.text, align="left")
        if context.input.source.is_camera:
            self._draw_landmarks(painter, views)
        else:
            for box, from_above in zip(views.columns(2, 20), (False, True), strict=True):
                self._draw_view(painter, box, from_above)
        status = context.input.source.status
        painter.circle(views.x + 16, 930, 12, KAT if status is SensorStatus.STREAMING else DON)
        state = self.sensor_state()
        painter.text(state, views.x + 50, 930, LARGE, theme.text, align="left", max_width=940)
        counts = words(
            "sensor.counts", rate=len(self._frame_times_s), hands=len(context.input.tracker.hands)
        )
        painter.text(counts, views.x + 50, 995, BODY, theme.muted, align="left")

    def _draw_landmarks(self, painter: Painter, box: Box) -> None:
        """A camera's picture never leaves its process, so there are only the joints to show."""
        theme, tracker = self.context.theme, self.context.input.tracker
        views = [hand.view for hand in tracker.hands if isinstance(hand.view, CameraView)]
        if views:
            self._aspect = views[0].half_width_mm / views[0].half_height_mm
        picture = box.fit(self._aspect)
        painter.box(picture, theme.surface, radius=CORNER)
        title = self.context.words("sensor.landmarks")
        painter.text(title, *picture.at(0.5, 0.06), BODY, theme.muted, max_width=picture.width - 40)
        for hand, view, mapping in zip(tracker.hands, views, tracker.mappings, strict=False):
            corners = [
                picture.at(
                    clamp(0.5 + x / view.half_width_mm / 2),
                    clamp(0.5 - y / view.half_height_mm / 2),
                )
                for x, y, _ in (mapping.to_sensor(*corner, 0.5) for corner in SQUARE)
            ]
            for start, end in pairwise([*corners, corners[0]]):
                painter.line(start, end, 3, theme.outline)
            colour = KAT if hand.side == "left" else DON
            joints = [picture.at(clamp(x), clamp(y)) for x, y in hand.landmarks]
            for chain in _BONES:
                for start, end in pairwise(joints[joint] for joint in chain):
                    painter.line(start, end, 4, colour, 0.6)
            for joint in joints:
                painter.circle(*joint, 4, colour)

    def _draw_view(self, painter: Painter, box: Box, from_above: bool) -> None:
        theme, tracker = self.context.theme, self.context.input.tracker
        scale = box.width / _VIEW_MM

        def place(point_mm: Vector) -> tuple[float, float]:
            x_mm, height_mm, near_mm = point_mm
            x, y = box.centre[0] + x_mm * scale, box.bottom - 50 - height_mm * scale
            if from_above:
                y = box.centre[1] + near_mm * scale
            return clamp(x, box.x, box.right), clamp(y, box.y, box.bottom)

        painter.box(box, theme.surface, radius=CORNER)
        title = self.context.words("sensor.above" if from_above else "sensor.front")
        painter.text(title, box.x + 28, box.y + 44, BODY, theme.muted, align="left")
        width_mm, depth_mm = _SENSOR_MM
        body = Box.around(
            *place((0, 0, 0)), width_mm * scale, depth_mm * scale if from_above else 14
        )
        painter.box(body, theme.text, radius=7)
        for mapping in tracker.mappings:
            near, far = (
                [place(mapping.to_sensor(x, y, depth)) for x, y in SQUARE] for depth in (0, 1)
            )
            for n in range(len(SQUARE)):
                for start, end in ((near[n - 1], near), (far[n - 1], far), (near[n], far)):
                    painter.line(start, end[n], 3, theme.outline)
        for hand in tracker.hands:
            colour = KAT if hand.side == "left" else DON
            painter.circle(*place(hand.palm_mm), 38, colour, 0.35)
            painter.line(place(hand.palm_mm), place(hand.tip_mm), 8, colour, 0.6)
            painter.circle(*place(hand.tip_mm), 12, colour)
