"""The hand tracker, which turns sensor frames into smooth pointers on the picture."""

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


class _PointerState:
    def __init__(self, track: HandTrack, settings: HandsSettings) -> None:
        self.stabiliser = FingertipStabiliser(track.hand, track.time_s)
        self.smoother = PointSmoother(track.tips_mm, track.time_s, settings.tremor_mm)
        self.pen = PenGesture(track.hand, track.time_s)
        self.palm_up = PalmUpGesture(settings.afresh_s, track.time_s)
        self.pointer: Pointer


class HandTracker:
    """Matches, stabilises, smooths and calibrates each hand, and reads its gestures."""

    def __init__(self, settings: HandsSettings, calibration: HandCalibration) -> None:
        self.calibration = calibration
        self._settings = settings
        self._matcher = TrackMatcher(settings.motionless_s)
        self._states: dict[int, _PointerState] = {}
        self._afresh = False

    def update(self, frames: Iterable[SensorFrame], now_s: float) -> list[Pointer]:
        """Take the new frames, and return every new sample in time order."""
        samples = [self._sample(t) for frame in frames for t in self._matcher.update(frame)]
        self._matcher.expire(now_s)
        self._states = {track.id: self._states[track.id] for track in self._matcher.present}
        return samples

    @property
    def pointers(self) -> list[Pointer]:
        """The latest sample of each hand that is present, the leader first; at most two."""
        return [state.pointer for state in self._states.values()]

    @property
    def hands(self) -> list[Hand]:
        """The same hands as the sensor last saw them."""
        return [track.hand for track in self._matcher.present]

    @property
    def afresh_progress(self) -> float:
        """0 to 1 while an open hand is held palm up."""
        return max((state.palm_up.progress for state in self._states.values()), default=0.0)

    def take_afresh(self) -> bool:
        """Return True once for each completed start-afresh gesture."""
        asked, self._afresh = self._afresh, False
        return asked

    def _sample(self, track: HandTrack) -> Pointer:
        hand, time_s = track.hand, track.time_s
        if track.id not in self._states:
            self._states[track.id] = _PointerState(track, self._settings)
        state = self._states[track.id]
        point_mm = state.smoother.update(state.stabiliser.update(hand, time_s), time_s)
        x, y, depth = self.calibration.to_picture(point_mm)
        state.pen.update(hand, time_s)
        if state.palm_up.update(hand, self.calibration.upward, state.smoother.speed_mm_s, time_s):
            self._afresh = True
            for other in self._states.values():
                if other is not state:  # Two hands that turn together ask once.
                    other.palm_up = PalmUpGesture(self._settings.afresh_s, time_s)
        state.pointer = Pointer(
            id=track.id,
            x=clamp(x),
            y=clamp(y),
            depth=clamp(depth),
            pen_down=state.pen.is_down and not state.palm_up.is_turned,
            edge=nearness_to_limit(hand.palm_mm),
            time_s=time_s,
            is_hand=True,
        )
        return state.pointer
