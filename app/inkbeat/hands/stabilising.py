"""Keeping the cursor still while the finger moves into a pinch or a fist, and back."""

import math

from inkbeat.hands.frames import Hand
from inkbeat.hands.vectors import Vector, between, cross, dot, length, moved, scaled, towards
from inkbeat.scalars import blend

SHAPE_S = 0.025
"""The hand's shape is judged over this long, so that jitter is not taken for a gesture."""
CLOSING = 0.1
"""The pinch or grab strength from which the cursor no longer follows the finger."""
CURL_MM = 1.5
"""A finger that has become this much shorter, from knuckle to tip, is curling."""
RELAXING_MM_S = 2.0
"""A finger that stays bent counts as straight again, at this rate."""
MEETING = 0.9
"""A finger that nears the thumb by this share of its own movement is about to pinch."""
JITTER_MM_S = 40.0
CATCH_UP_MM = 120.0
"""Over this much travel, the gap between the point and a straight finger's tip falls to 37%."""


class FingertipStabiliser:
    """The point that the cursor follows: the fingertip, less what a pinch or a fist moves it.

    It is the fingertip while the finger is straight. While the hand closes and opens, the point
    keeps its place on the hand, and so moves only with the arm and the wrist. Any gap that this
    leaves shrinks as the hand travels, and never while it rests.
    """

    def __init__(self, hand: Hand, time_s: float) -> None:
        self._palm_mm, self._time_s = hand.palm_mm, time_s
        self._straight_mm, self._span_mm = length(hand.finger_mm), hand.span_mm
        # Both are in the hand's own axes: from the knuckle to the tip, and on to the point.
        self._bend_mm = _along(_axes(hand), hand.finger_mm)
        self._gap_mm: Vector = (0.0, 0.0, 0.0)

    def update(self, hand: Hand, time_s: float) -> Vector:
        if not any(hand.finger_mm):
            return hand.tip_mm
        step_s, self._time_s = time_s - self._time_s, time_s
        share, jitter_mm, axes = step_s / (step_s + SHAPE_S), JITTER_MM_S * step_s, _axes(hand)
        bend_mm = _along(axes, hand.finger_mm)
        step_mm = scaled(between(self._bend_mm, bend_mm), share)
        nearing_mm = share * (self._span_mm - hand.span_mm)
        travel_mm = length(step_mm) + share * math.dist(self._palm_mm, hand.palm_mm)
        self._bend_mm = moved(self._bend_mm, step_mm)
        self._span_mm = blend(self._span_mm, hand.span_mm, share)
        self._palm_mm = towards(self._palm_mm, hand.palm_mm, share)
        if hand.closure <= CLOSING:
            relaxed_mm = self._straight_mm - RELAXING_MM_S * step_s
            self._straight_mm = max(relaxed_mm, length(self._bend_mm))

        kept_mm = moved(self._gap_mm, step_mm, -1)
        is_closing = (
            hand.closure > CLOSING
            or length(self._bend_mm) < self._straight_mm - CURL_MM
            or nearing_mm > max(MEETING * length(step_mm), jitter_mm)
        )
        is_opening = length(kept_mm) < length(self._gap_mm) - length(step_mm) / 2
        if is_closing or is_opening:
            self._gap_mm = kept_mm
            forward, down, across = moved(kept_mm, between(bend_mm, self._bend_mm))
        else:
            self._gap_mm = scaled(
                self._gap_mm, math.exp(-max(travel_mm - jitter_mm, 0) / CATCH_UP_MM)
            )
            forward, down, across = self._gap_mm
        return moved(moved(moved(hand.tip_mm, axes[0], forward), axes[1], down), axes[2], across)


def _axes(hand: Hand) -> tuple[Vector, Vector, Vector]:
    return hand.direction, hand.normal, cross(hand.direction, hand.normal)


def _along(axes: tuple[Vector, Vector, Vector], vector: Vector) -> Vector:
    return dot(vector, axes[0]), dot(vector, axes[1]), dot(vector, axes[2])
