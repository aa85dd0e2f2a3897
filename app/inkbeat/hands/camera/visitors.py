"""Which of the hands in view are raised to the camera, and where those are in millimetres."""

import itertools
import math
from collections import deque
from collections.abc import Mapping
from statistics import fmean, median

from inkbeat.hands.camera.sighting import INDEX_KNUCKLE, INDEX_TIP, Sighting
from inkbeat.hands.frames import Hand, SensorFrame
from inkbeat.hands.gestures import CLOSED
from inkbeat.hands.vectors import Vector, between
from inkbeat.hands.views import CameraView
from inkbeat.scalars import blend, clamp

RAISED_S = 0.3
"""A hand counts once it has been held up, with its index finger out, for this long."""
PASSING_MM_S = 450.0
"""People walk at over twice this speed, and draw at a third of it."""
RISING, LOWERED, HANGING = 0.15, -0.5, -0.85
"""The upward part of a hand's heading. One that is held out limply lies between the last two."""
AT_CAMERA = 0.55
STRAIGHT = 0.8
"""A hand whose index finger is more bent, or which pinches, may be holding a cup or a phone."""
OPEN_SHARE = 0.6
"""Fingers are often misread for a frame or two, so they need not look open throughout."""
LOWERED_S = 0.4
BEHIND = 1.6
"""A hand that looks this many times smaller than a visitor's is in the background. A child's
beside a parent's looks 1.4 times smaller."""
REMEMBERED_S = 10.0
"""For this long a visitor whose hand is lowered or out of sight keeps the background out."""
RETURN_S, RETURN_MM = 1.0, 300.0
"""A hand that is found again this soon, and this near, need not be raised again."""
WALKED = 1.8
"""A visitor whose hand has grown or shrunk by this much has walked, and is measured again."""
IMAGE_WIDTHS_AWAY = 0.85
"""A hand's distance over the image's width there, for a usual lens of 60° across."""
DEPTH_MM, DEPTH_S = 400.0, 0.2
"""Depth is this times the log of the hand's apparent size, smoothed: a third of the truth at arm's
length, because turning a hand also changes that size by a tenth."""
PINCH_MM = (60.0, 28.0)
FIST = (0.75, 0.45)
"""The finger's span from the thumb, and its straightness, at strengths of 0 and 1."""
NOISE_PX = 1.0

_TimedSighting = tuple[float, Sighting]


class _Visitor:
    def __init__(self, id: int, number: int, sighting: Sighting, mm_per_px: float, time_s: float):
        self.id, self.sighting = id, sighting
        self.number: int | None = number
        """That of its sightings, until it is lowered."""
        self.mm_per_px = mm_per_px
        """As it was raised. It stays fixed, so that a hand which turns does not slide."""
        self.seen_s = self._upright_s = time_s
        self._apparent = mm_per_px
        self._handedness = sighting.handedness

    @property
    def has_walked(self) -> bool:
        return not 1 / WALKED < self._apparent / self.mm_per_px < WALKED

    def see(self, sighting: Sighting, time_s: float, size_px: tuple[int, int]) -> Hand:
        step_s, self.seen_s, self.sighting = time_s - self.seen_s, time_s, sighting
        if _upward(sighting) > LOWERED:
            self._upright_s = time_s
        elif time_s - self._upright_s > LOWERED_S:
            self.number = None
        pinch, grab = _strength(sighting.span_mm, PINCH_MM), _strength(sighting.straightness, FIST)
        share = step_s / (step_s + DEPTH_S)
        # A closed hand is measured badly.
        self._apparent = blend(self._apparent, sighting.mm_per_px, share * (1 - max(pinch, grab)))
        self._handedness = blend(self._handedness, sighting.handedness, share)
        (width, height), scale = size_px, self.mm_per_px
        z_mm = DEPTH_MM * math.log(self._apparent * width / 1500)

        def mirrored(x_px: float, y_px: float) -> Vector:
            return (width / 2 - x_px) * scale, (height / 2 - y_px) * scale, z_mm

        points = sighting.points_px[:, :2].tolist()
        tip_mm = mirrored(*points[INDEX_TIP])
        # The hand is flat and upright whatever it does: an image shows its turning too roughly.
        return Hand(
            id=self.id,
            side="right" if self._handedness > 0.5 else "left",
            tip_mm=tip_mm,
            palm_mm=mirrored(*sighting.palm_px.tolist()),
            pinch=pinch,
            grab=grab,
            normal=(0.0, 0.0, -1.0),
            direction=(0.0, 1.0, 0.0),
            finger_mm=between(mirrored(*points[INDEX_KNUCKLE]), tip_mm),
            span_mm=sighting.span_mm,
            view=CameraView(width / 2 * scale, height / 2 * scale, NOISE_PX * scale),
            landmarks=tuple((1 - x / width, y / height) for x, y in points),
        )


class RaisedHands:
    """Lets through at most two hands that are raised to the camera, and none from behind them."""

    def __init__(self, furthest_m: float) -> None:
        self._furthest_mm = 1000 * furthest_m
        self._visitors: list[_Visitor] = []
        self._rising: dict[int, deque[_TimedSighting]] = {}
        self._ids = itertools.count(1)

    @property
    def numbers(self) -> set[int]:
        """The sightings that are visitors' hands."""
        return {visitor.number for visitor in self._visitors if visitor.number is not None}

    def update(
        self, sightings: Mapping[int, Sighting], time_s: float, size_px: tuple[int, int]
    ) -> SensorFrame:
        self._visitors = [
            visitor
            for visitor in self._visitors
            if time_s - visitor.seen_s < REMEMBERED_S and not visitor.has_walked
        ]
        rising, self._rising = self._rising, {}
        held_up = []
        for number, sighting in sightings.items():
            if number in self.numbers or self._takes_back(number, sightings, time_s):
                continue
            if _upward(sighting) > HANGING:
                self._rising[number] = recent = rising.get(number, deque())
                recent.append((time_s, sighting))
                while len(recent) > 1 and time_s - recent[1][0] >= RAISED_S:
                    recent.popleft()
                if self._is_held_up(recent, size_px[0]):
                    held_up.append(sighting)
                    if _is_ready(sighting) and fmean(_is_ready(s) for _, s in recent) >= OPEN_SHARE:
                        self._admit(number, recent, sightings)
        hands = tuple(
            visitor.see(sightings[visitor.number], time_s, size_px)
            for visitor in self._visitors
            if visitor.number is not None and visitor.number in sightings
        )
        if hands or not held_up:
            return SensorFrame(time_s, hands)
        x, y = (held_up[0].palm_px / size_px).tolist()
        return SensorFrame(time_s, (), unready_at=(1 - x, y))

    def _takes_back(self, number: int, sightings: Mapping[int, Sighting], time_s: float) -> bool:
        sighting = sightings[number]
        for visitor in self._visitors:
            if (
                visitor.number is not None
                and visitor.number not in sightings
                and time_s - visitor.seen_s < RETURN_S
                and _upward(sighting) > LOWERED
                and 1 / BEHIND < sighting.mm_per_px / visitor.sighting.mm_per_px < BEHIND
                and _apart_mm(sighting, visitor.sighting) < RETURN_MM
            ):
                visitor.number = number
                return True
        return False

    def _is_held_up(self, recent: deque[_TimedSighting], width_px: int) -> bool:
        """Whether it has been up for long enough, and neither passes by nor is far behind."""
        (first_s, first), (time_s, sighting) = recent[0], recent[-1]
        held_s, mm_per_px = time_s - first_s, _usual_mm_per_px(recent)
        return (
            held_s >= RAISED_S
            and _apart_mm(first, sighting) <= PASSING_MM_S * held_s
            and IMAGE_WIDTHS_AWAY * width_px * mm_per_px <= self._furthest_mm
            and all(mm_per_px <= BEHIND * visitor.mm_per_px for visitor in self._visitors)
        )

    def _admit(
        self, number: int, recent: deque[_TimedSighting], sightings: Mapping[int, Sighting]
    ) -> None:
        (time_s, sighting), mm_per_px = recent[-1], _usual_mm_per_px(recent)
        level = [each for each in self._visitors if each.mm_per_px <= BEHIND * mm_per_px]
        level.sort(key=lambda visitor: -visitor.seen_s)
        if len(level) == 2 and level[1].number in sightings:
            return
        self._visitors = [
            *level[:1],
            _Visitor(next(self._ids), number, sighting, mm_per_px, time_s),
        ]


def _upward(sighting: Sighting) -> float:
    return -float(sighting.heading[1])


def _is_ready(sighting: Sighting) -> bool:
    """Whether it is open, and points up or at the camera."""
    _, down, away = sighting.heading
    is_up = -down > RISING or (-away > AT_CAMERA and down < RISING)
    is_pinched = _strength(sighting.span_mm, PINCH_MM) >= CLOSED
    return bool(is_up and sighting.straightness > STRAIGHT and not is_pinched)


def _usual_mm_per_px(recent: deque[_TimedSighting]) -> float:
    return median(sighting.mm_per_px for _, sighting in recent)


def _apart_mm(a: Sighting, b: Sighting) -> float:
    return math.dist(a.palm_px, b.palm_px) * a.mm_per_px


def _strength(value: float, ends: tuple[float, float]) -> float:
    return clamp((value - ends[0]) / (ends[1] - ends[0]))
