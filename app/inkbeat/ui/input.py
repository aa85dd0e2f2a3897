"""Hands and the mouse, gathered into pointers once a frame."""

from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.mouse import MousePointer
from inkbeat.hands.pointer import Pointer
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources import HandSource, SensorStatus
from inkbeat.hands.tracker import HandTracker
from inkbeat.ui.events import MouseEvent


class Input:
    """The sensor's frames and the pointers of the hands and the mouse."""

    def __init__(self, source: HandSource, settings: HandsSettings, calibration: HandCalibration):
        self.source = source
        self.tracker = HandTracker(settings, calibration)
        self.frames: list[SensorFrame] = []
        """What the sensor sent since the last frame."""
        self.mouse_in_window = (0.0, 0.0)
        """From 0 to 1, before the keystone is undone."""
        self._mouse = MousePointer()

    @property
    def has_sensor(self) -> bool:
        return self.source.status not in (SensorStatus.ABSENT, SensorStatus.SILENT)

    @property
    def pointers(self) -> list[Pointer]:
        """The latest sample of each hand in view, the leading one first, then the mouse's."""
        return [*self.tracker.pointers, *self._mouse.pointers]

    def on_mouse(self, event: MouseEvent) -> None:
        """Take an event whose place runs from 0 to 1 over the picture."""
        if event.action == "leave":
            self._mouse.left()
        elif event.action == "wheel":
            self._mouse.wheel(event.wheel, event.time_s)
        elif event.action == "press" and event.button == "left":
            self._mouse.pressed(event.x, event.y, event.time_s)
        elif event.action == "release" and event.button == "left":
            self._mouse.released(event.x, event.y, event.time_s)
        else:
            self._mouse.moved(event.x, event.y, event.time_s)

    def update(self, now_s: float) -> list[Pointer]:
        """Return every new sample."""
        self.frames = self.source.poll(now_s)
        return [*self.tracker.update(self.frames, now_s), *self._mouse.update(now_s)]
