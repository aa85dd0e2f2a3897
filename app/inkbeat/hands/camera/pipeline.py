"""From decoded frames to reports of raised hands."""

import time
from collections.abc import Iterable, Iterator

from inkbeat.hands.camera.capture import TimedFrame
from inkbeat.hands.camera.finder import HandFinder
from inkbeat.hands.camera.image import CameraImage, ImageConverter
from inkbeat.hands.camera.reports import CameraCounts, CameraReport
from inkbeat.hands.camera.visitors import RaisedHands
from inkbeat.hands.status import SensorStatus

LATE_S = 0.05
"""An older frame is passed over, so that a slow computer loses frames and never falls behind."""
MAX_PASSED_OVER = 8
FLAT_GREYS, DARK_GREY = 8, 40
"""Of 255: the least range in an image that shows anything, and the least for its bright parts."""
BLIND_S = 2.0
"""An image must be useless for this long to be a fault: people walk past, and exposure settles."""


class CameraPipeline:
    """Finds the raised hands in each frame, judges the image, and counts."""

    def __init__(self, finder: HandFinder, furthest_m: float) -> None:
        self.counts = CameraCounts()
        self._finder, self._raised = finder, RaisedHands(furthest_m)
        self._converter = ImageConverter()
        self._usable_s: float | None = None

    def reports(self, frames: Iterable[TimedFrame], detail: str) -> Iterator[CameraReport]:
        """Each report comes before the search for new hands, so the cursor never waits for that."""
        finder, cpu_s = self._finder, time.process_time()
        for frame, time_s in frames:
            image = self._converter.convert(frame, time_s)
            finder.follow(image, self._raised.numbers)
            sensed = self._raised.update(finder.sightings, time_s, image.pixels.size)
            status = self._status(image, has_hand=bool(sensed.hands))
            yield CameraReport(status, detail, sensed, self.counts)
            finder.look_around(image, self._raised.numbers)
            before_s, cpu_s = cpu_s, time.process_time()
            self.counts = CameraCounts(
                self.counts.frames + 1,
                self.counts.frames_with_hand + bool(finder.sightings),
                self.counts.cpu_s + cpu_s - before_s,
            )

    def _status(self, image: CameraImage, *, has_hand: bool) -> SensorStatus:
        darkest, brightest = image.grey_range
        is_flat = brightest - darkest < FLAT_GREYS
        if has_hand or self._usable_s is None or not (is_flat or brightest < DARK_GREY):
            self._usable_s = image.time_s
        if image.time_s - self._usable_s < BLIND_S:
            return SensorStatus.STREAMING
        return SensorStatus.COVERED if is_flat else SensorStatus.DARK


def punctual(frames: Iterable[TimedFrame]) -> Iterator[TimedFrame]:
    """Pass over the frames that have waited too long, but never all of them."""
    passed_over = 0
    for frame, time_s in frames:
        is_late = time.monotonic() - time_s > LATE_S and passed_over < MAX_PASSED_OVER
        passed_over = passed_over + 1 if is_late else 0
        if not is_late:
            yield frame, time_s
