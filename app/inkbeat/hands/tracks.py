"""Matching hands from frame to frame, through dropouts, jumps and false detections."""

import itertools
import math
from collections import deque

from inkbeat.hands.frames import Hand, SensorFrame
from inkbeat.hands.vectors import Vector, between, length, moved, scaled, towards
from inkbeat.scalars import clamp

DROPOUT_S = 0.25
"""A hand unseen for longer has left. Nine in ten recorded dropouts are under 200 ms."""
LOOP_GAP_S = DROPOUT_S + 0.05
"""The pause between a replay's loops. The hands leave in it, so no line joins end to start."""
CONFIRM_S = (0.08, 0.2)
"""How long the first and the second hand must be seen before they count."""
MAX_FRAME_S = 0.05
SLACK_MM = 25.0
MAX_SPEED_MM_S = 2500.0
MAX_STEP_MM = 300.0
STRAY_MM_S = 500.0
"""How fast a hand that comes back under a new number may have strayed from its course."""
APART_MM = 50.0
"""A new hand whose palm is nearer than this to a known one is that hand seen twice."""
MOTIONLESS_MM = 10.0
MAX_REACH_MM = 5000.0


class HandTrack:
    """One hand's identity and recent movement, kept from frame to frame."""

    def __init__(self, hand: Hand, time_s: float, still_s: float) -> None:
        self.id = 0
        """Positive while it counts as a visitor's hand."""
        self.hand = hand
        self.time_s = time_s
        self.tips_mm = deque([hand.tip_mm], maxlen=10)
        """The last few, so that smoothing need not start from one noisy frame."""
        self.seen_s = 0.0
        """The time for which it was seen, less the time for which it was not: phantoms flicker."""
        self.anchor = hand
        self.still_s = still_s
        """How long it has been seen within `MOTIONLESS_MM` of its anchor."""
        self._velocity_mm_s: Vector = (0.0, 0.0, 0.0)

    def cost_mm(self, hand: Hand, time_s: float) -> float:
        """Return how far `hand` is from being this one; infinite if it cannot be."""
        gap_s = time_s - self.time_s
        step_mm = math.dist(self.hand.palm_mm, hand.palm_mm)
        if hand.id == self.hand.id:
            limit_mm = min(SLACK_MM + MAX_SPEED_MM_S * gap_s, MAX_STEP_MM)
            tip_step_mm = math.dist(self.hand.tip_mm, hand.tip_mm)
            return step_mm if step_mm < limit_mm and tip_step_mm < 1.5 * limit_mm else math.inf
        if hand.side != self.hand.side and step_mm > APART_MM:
            return math.inf
        expected_mm = moved(self.hand.palm_mm, self._velocity_mm_s, gap_s)
        stray_mm = min(step_mm, math.dist(expected_mm, hand.palm_mm))
        return SLACK_MM + stray_mm if stray_mm < SLACK_MM + STRAY_MM_S * gap_s else math.inf

    def advance(self, hand: Hand, time_s: float) -> None:
        gap_s = time_s - self.time_s
        velocity = scaled(between(self.hand.palm_mm, hand.palm_mm), 1 / gap_s)
        self._velocity_mm_s = towards(self._velocity_mm_s, velocity, gap_s / (gap_s + 0.02))
        self.hand, self.time_s = hand, time_s
        self.tips_mm.append(hand.tip_mm)
        self.still_s += gap_s
        if not _same_place(self.anchor, hand):
            self.anchor, self.still_s = hand, 0.0


class TrackMatcher:
    """Matches each frame's hands to tracks, and confirms at most two as visitors' hands."""

    def __init__(self, motionless_s: float) -> None:
        self.present: list[HandTrack] = []
        """The confirmed hands, the leader first."""
        self._tracks: list[HandTrack] = []
        self._motionless_s = motionless_s
        self._still_spots: deque[tuple[Hand, float]] = deque(maxlen=16)
        """Where motionless hands vanished, and their time there: reflections flicker."""
        self._ids = itertools.count(1)
        self._time_s = -math.inf

    def update(self, frame: SensorFrame) -> list[HandTrack]:
        """Take one frame and return the confirmed hands that it shows."""
        if not self._time_s < frame.time_s < math.inf:
            return []
        step_s = min(frame.time_s - self._time_s, MAX_FRAME_S)
        self._time_s = frame.time_s
        self.expire(frame.time_s)
        hands = [h for h in frame.hands if h.is_plausible and length(h.palm_mm) < MAX_REACH_MM]
        unmatched = self._match(hands)
        for track in self._tracks:
            is_seen = track.time_s == frame.time_s
            track.seen_s = clamp(track.seen_s + (step_s if is_seen else -step_s), 0.0, 1.0)
        for hand in sorted(unmatched, key=lambda h: length(h.way_back)):
            self._tracks.append(HandTrack(hand, frame.time_s, self._earlier_still_s(hand)))
        for track in self._tracks.copy():
            if track.still_s >= self._motionless_s:
                self._unconfirm(track)
            elif not track.id and track.time_s == frame.time_s:
                self._confirm(track)
        return [track for track in self.present if track.time_s == frame.time_s]

    def expire(self, now_s: float) -> None:
        """Forget the hands that have been gone for longer than a dropout."""
        for track in [t for t in self._tracks if now_s - t.time_s > DROPOUT_S]:
            self._tracks.remove(track)
            self._unconfirm(track)
            if track.still_s > MAX_FRAME_S:
                self._still_spots.append((track.anchor, track.still_s))

    def _match(self, hands: list[Hand]) -> list[Hand]:
        """Advance each track by the hand that fits it best, and return the hands left over."""
        pairs = sorted(
            # A new track must fit clearly better than a confirmed one to take its samples.
            (track.cost_mm(hand, self._time_s) + (0 if track.id else SLACK_MM), t, h)
            for t, track in enumerate(self._tracks)
            for h, hand in enumerate(hands)
        )
        left_over = dict(enumerate(hands))
        for cost_mm, t, h in pairs:
            if cost_mm < math.inf and h in left_over and self._tracks[t].time_s < self._time_s:
                self._tracks[t].advance(left_over.pop(h), self._time_s)
        return list(left_over.values())

    def _confirm(self, track: HandTrack) -> None:
        # A camera reports a hand only once it has been held up for a while.
        if track.seen_s < CONFIRM_S[0] and (self.present or not track.hand.is_from_camera):
            return
        for rank, other in enumerate(self.present):
            if other.hand.id == track.hand.id and track.time_s - other.time_s >= CONFIRM_S[0]:
                # The hand jumped and stayed there: it keeps its rank, but draws no line across.
                self._tracks.remove(other)
                self.present[rank], track.id = track, next(self._ids)
                return
        if len(self.present) == 2:
            return
        for other in self.present:
            # Hands that come in together need not wait for each other.
            waited = track.seen_s >= min(CONFIRM_S[1], other.seen_s)
            if not waited or math.dist(other.hand.palm_mm, track.hand.palm_mm) < APART_MM:
                return
        track.id = next(self._ids)
        self.present.append(track)

    def _unconfirm(self, track: HandTrack) -> None:
        if track.id:
            self.present.remove(track)
            track.id = 0

    def _earlier_still_s(self, hand: Hand) -> float:
        for spot in self._still_spots:
            if _same_place(spot[0], hand):
                self._still_spots.remove(spot)
                return spot[1]
        return 0.0


def _same_place(a: Hand, b: Hand) -> bool:
    return (
        math.dist(a.palm_mm, b.palm_mm) < MOTIONLESS_MM
        and math.dist(a.tip_mm, b.tip_mm) < 2 * MOTIONLESS_MM
    )
