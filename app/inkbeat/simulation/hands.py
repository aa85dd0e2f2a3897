"""Synthetic hands that point and drum, for the demo, the soak test and the tests."""

import math
import random
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.drumming import AirStrike
from inkbeat.hands.frames import PALM_TO_TIP_MM, Hand, SensorFrame, Side
from inkbeat.hands.settings import DrumSettings
from inkbeat.hands.status import SensorStatus
from inkbeat.hands.vectors import Vector, moved, scaled, unit
from inkbeat.scalars import blend, clamp

FRAME_S = 0.009
"""The recorded controllers' median frame interval."""
SWING_S = 0.2
"""How long a drumming hand takes to fall, or to rise, when it has the time."""
_SIDES: tuple[Side, Side] = ("right", "left")
_DEFAULT = HandCalibration.default()
_DRUM = DrumSettings()


class HandPose(NamedTuple):
    """Where on the picture a hand points, and its shape."""

    x: float
    y: float
    depth: float = 0.6
    pen_down: bool = True
    palm_up: bool = False
    side: Side = "right"


def posed_hand(pose: HandPose, calibration: HandCalibration = _DEFAULT) -> Hand:
    tip_mm = calibration.to_sensor(pose.x, pose.y, pose.depth)
    return Hand(
        id=1 + _SIDES.index(pose.side),
        side=pose.side,
        tip_mm=tip_mm,
        palm_mm=moved(tip_mm, unit(calibration.away_mm), -PALM_TO_TIP_MM),
        pinch=0.0 if pose.pen_down else 1.0,
        normal=scaled(calibration.upward, 1.0 if pose.palm_up else -1.0),
        is_scripted=True,
    )


def pointing_frames(
    path: Sequence[tuple[float, HandPose]], calibration: HandCalibration = _DEFAULT
) -> list[SensorFrame]:
    """One hand that goes in straight lines through `(time_s, pose)` pairs."""
    times_s = [time_s for time_s, _ in path]

    def hands_at(time_s: float) -> tuple[Hand, ...]:
        index = bisect_right(times_s, time_s) - 1
        (start_s, a), (end_s, b) = path[index], path[min(index + 1, len(path) - 1)]
        share = (time_s - start_s) / (end_s - start_s) if end_s > start_s else 0.0
        x, y, depth = (blend(p, q, share) for p, q in zip(a[:3], b[:3], strict=True))
        return (posed_hand(a._replace(x=x, y=y, depth=depth), calibration),)

    return _sampled(hands_at, times_s[0], times_s[-1])


def drumming_frames(
    strikes: Sequence[AirStrike],
    calibration: HandCalibration = _DEFAULT,
    settings: DrumSettings = _DRUM,
    *,
    travel_mm: float = 70.0,
) -> list[SensorFrame]:
    """Hands whose palms reach their lowest point at each strike's time, in its colour's zone.

    They hover from a second before the first strike to a second after the last. In the "hands"
    layout it is the strike's side that decides its colour.
    """
    by_side = {side: sorted(s for s in strikes if s.side == side) for side in _SIDES}
    middle_mm = calibration.to_sensor(0.5, 0.5, 0.0)

    def hand_at(own: list[AirStrike], time_s: float) -> Hand:
        index = bisect_right(own, time_s, key=lambda strike: strike.time_s)
        last, coming = own[max(index - 1, 0)], own[min(index, len(own) - 1)]
        swing_s = min(SWING_S, (coming.time_s - last.time_s) / 2 or SWING_S)
        since_s = abs(time_s - last.time_s)
        height = _eased(min(since_s, abs(coming.time_s - time_s)) / swing_s)
        start_mm, end_mm = _zone_mm(last, settings), _zone_mm(coming, settings)
        side_mm = blend(start_mm, end_mm, _eased(since_s / (1.5 * swing_s)))
        palm_mm = moved(middle_mm, calibration.rightward, side_mm)
        palm_mm = moved(palm_mm, calibration.upward, travel_mm * (height - 1))
        hand = posed_hand(HandPose(0.5, 0.5, side=last.side), calibration)
        return shifted(hand, moved(palm_mm, hand.palm_mm, -1))

    times_s = [strike.time_s for strike in strikes]
    return _sampled(
        lambda time_s: tuple(hand_at(own, time_s) for own in by_side.values() if own),
        min(times_s) - 1,
        max(times_s) + 1,
    )


def with_noise(
    frames: Iterable[SensorFrame],
    *,
    seed: int = 0,
    noise_mm: float = 1.0,
    dropouts_per_s: float = 0.0,
) -> Iterator[SensorFrame]:
    """Add noise (`noise_mm` RMS in three dimensions) and, for each hand, dropouts.

    Their lengths follow the oldest recordings': a median of 26 ms, and one in ten at 200 ms.
    """
    rng = random.Random(seed)
    sigma_mm = noise_mm / math.sqrt(3)
    hidden_until_s: dict[int, float] = {}
    for time_s, hands, _ in frames:
        seen = []
        for hand in hands:
            if time_s < hidden_until_s.get(hand.id, -math.inf):
                continue
            if rng.random() < dropouts_per_s * FRAME_S:
                hidden_until_s[hand.id] = time_s + min(0.2, 0.026 * rng.lognormvariate(0, 1.6))
                continue
            noise = rng.gauss(0, sigma_mm), rng.gauss(0, sigma_mm), rng.gauss(0, sigma_mm)
            seen.append(shifted(hand, noise))
        yield SensorFrame(time_s, tuple(seen))


class SyntheticSource:
    """A source that serves queued frames when their times come, or else hands held in `poses`.

    Set `status` to act out a fault; while it is `ABSENT` or `SILENT` no frames come.
    """

    detail = "a synthetic hand"
    is_camera = False

    def __init__(self) -> None:
        self.status = SensorStatus.STREAMING
        self.is_starting = False
        self.poses: Sequence[HandPose] = ()
        self._queue: deque[SensorFrame] = deque()

    @property
    def is_playing(self) -> bool:
        return bool(self._queue)

    def play(self, frames: Iterable[SensorFrame]) -> None:
        """Replace the queue. The frames' times are on the clock that `poll` is given."""
        self._queue = deque(frames)

    def poll(self, now_s: float) -> list[SensorFrame]:
        frames = []
        if not self._queue:
            frames.append(SensorFrame(now_s, tuple(map(posed_hand, self.poses))))
        while self._queue and self._queue[0].time_s <= now_s:
            frames.append(self._queue.popleft())
        return [] if self.status in (SensorStatus.ABSENT, SensorStatus.SILENT) else frames

    def close(self) -> None:
        self._queue.clear()


def _sampled(
    hands_at: Callable[[float], tuple[Hand, ...]], start_s: float, end_s: float
) -> list[SensorFrame]:
    times_s = (start_s + n * FRAME_S for n in range(int((end_s - start_s) / FRAME_S) + 1))
    return [SensorFrame(time_s, hands_at(time_s)) for time_s in times_s]


def _zone_mm(strike: AirStrike, settings: DrumSettings) -> float:
    if settings.layout == "one_hand":
        return -40.0 if strike.kat != settings.mirrored else 40.0
    return (1 if strike.side == "right" else -1) * settings.rim_mm * (1.25 if strike.kat else 0.7)


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * clamp(share))) / 2


def shifted(hand: Hand, step_mm: Vector) -> Hand:
    return hand._replace(tip_mm=moved(hand.tip_mm, step_mm), palm_mm=moved(hand.palm_mm, step_mm))
