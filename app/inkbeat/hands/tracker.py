"""From the sensor's frames to smooth pointers on the picture."""

from collections.abc import Iterable

from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.frames import Hand, SensorFrame, nearness_to_limit
from inkbeat.hands.gestures import PalmUpGesture, PenGesture
from inkbeat.hands.pointer import Pointer
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.smoothing import PointSmoother
from inkbeat.hands.stabilising import FingertipStabiliser
from inkbeat.hands.tracks import HandTrack, TrackMatcher
from inkbeat.scalars import clamp


class _Cursor:
    def __init__(self, track: HandTrack, settings: HandsSettings) -> None:
        self.aim = FingertipStabiliser(track.hand, track.time_s)
        self.smoother = PointSmoother(track.tips_mm, track.time_s, settings.tremor_mm)
        self.pen = PenGesture(track.hand, track.time_s)
        self.turn = PalmUpGesture(settings.afresh_s, track.time_s)
        self.pointer: Pointer


class HandTracker:
    def __init__(self, settings: HandsSettings, calibration: HandCalibration) -> None:
        self.calibration = calibration
        self._settings = settings
        self._follower = TrackMatcher(settings.motionless_s)
        self._cursors: dict[int, _Cursor] = {}
        self._afresh = False

    def update(self, frames: Iterable[SensorFrame], now_s: float) -> list[Pointer]:
        """Take the new frames, and return every new sample in time order."""
        samples = [self._sample(t) for frame in frames for t in self._follower.update(frame)]
        self._follower.expire(now_s)
        self._cursors = {track.id: self._cursors[track.id] for track in self._follower.present}
        return samples

    @property
    def pointers(self) -> list[Pointer]:
        """The latest sample of each hand that is present, the leader first; at most two."""
        return [cursor.pointer for cursor in self._cursors.values()]

    @property
    def hands(self) -> list[Hand]:
        """The same hands as the sensor last saw them."""
        return [track.hand for track in self._follower.present]

    @property
    def afresh_progress(self) -> float:
        """0 to 1 while an open hand is held palm up."""
        return max((cursor.turn.progress for cursor in self._cursors.values()), default=0.0)

    def take_afresh(self) -> bool:
        """Return True once for each completed start-afresh gesture."""
        asked, self._afresh = self._afresh, False
        return asked

    def _sample(self, track: HandTrack) -> Pointer:
        hand, time_s = track.hand, track.time_s
        if track.id not in self._cursors:
            self._cursors[track.id] = _Cursor(track, self._settings)
        cursor = self._cursors[track.id]
        point_mm = cursor.smoother.update(cursor.aim.update(hand, time_s), time_s)
        x, y, depth = self.calibration.to_picture(point_mm)
        cursor.pen.update(hand, time_s)
        if cursor.turn.update(hand, self.calibration.upward, cursor.smoother.speed_mm_s, time_s):
            self._afresh = True
            for other in self._cursors.values():
                if other is not cursor:  # Two hands that turn together ask once.
                    other.turn = PalmUpGesture(self._settings.afresh_s, time_s)
        cursor.pointer = Pointer(
            id=track.id,
            x=clamp(x),
            y=clamp(y),
            depth=clamp(depth),
            pen_down=cursor.pen.is_down and not cursor.turn.is_turned,
            edge=nearness_to_limit(hand.palm_mm),
            time_s=time_s,
            is_hand=True,
        )
        return cursor.pointer
