"""A hand in the air as a brush: it carries water, is loaded at a rest, and paints until the next.

A hand that leaves its rest may be starting a stroke, or going to a proposal or a button. Nothing
tells these apart yet, so the ink flows at once, and is taken back if it was only the way there.
Likewise, a stroke is taken up again if the rest that ended it proves to have been a mere pause.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from inkbeat.activities.painting import pens
from inkbeat.activities.painting.ink_layout import InkLayout, slot_at
from inkbeat.activities.painting.pens import InkNote
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.canvas.movement import HandPath
from inkbeat.canvas.strokes import PathSample, StrokeBuilder
from inkbeat.hands.pointer import Pointer
from inkbeat.scalars import clamp

RING_AFTER_S, RING_AGAIN_S = 0.25, 1.6
"""The proposals open this long after the brush is loaded, and after one of them is taken."""
RING_SEEN_S = 0.2
"""A hand that moves off sooner than this after they open cannot be going to one."""
STROKE_BEGINS = 20.0
MIN_STROKE = 48.0
"""A stroke that stays within this many units was the hand settling."""
MIN_BEFORE_REACH = 75.0
"""Less than this before a reach is the reach's slow start, which would stay as a blot."""
END_REST_S, END_REST_UNITS = (0.6, 2.0), 380.0
"""A rest ends a stroke after the time that the hand would take for so many units, within limits:
whoever draws slowly also stops for longer at corners."""
CHOICE_REST_S, CHOICE_REST_UNITS = (0.45, 1.7), 190.0
SWATCH_REST_S, SWATCH_AFTER_STROKE_S = 0.5, 1.3
"""The second is for a stroke that ends on the palette, which may well be just that."""
PAUSE_S = 1.2
PAUSED_SHAPE_UNITS, PAUSED_SHAPE_DETOUR = 280.0, 1.35
"""A hand that moves off this soon, this far and this crookedly is still drawing, not travelling."""
SHORT_STROKE, SHORT_STROKE_REST_S = 150.0, 1.1
"""So short a line may be the first twitch of a shape, and says little about the hand's pace."""
PULLING_S = 0.9
"""A pull back goes on, and carries the hand sideways, for this long after it is seen."""
STRETCHED_S = 1.2
WATER_S = 1.1


class _EndedStroke(NamedTuple):
    builder: StrokeBuilder
    path: HandPath
    resumable_until_s: float


class HandPen:
    """One hand's state. With neither `loaded_at` nor `builder`, it carries only water."""

    def __init__(
        self,
        sheet: InkSheet,
        brush_index: int,
        pointer: Pointer,
        sample: PathSample,
        sound: Callable[[InkNote], object],
    ) -> None:
        self.brush_index, self.brush = brush_index, sheet.brushes[brush_index]
        self.pointer, self.path = pointer, HandPath(sample)
        self.loaded_at: PathSample | None = None
        self.builder: StrokeBuilder | None = None
        self.ring: dict[int, complex] = {}
        self.ring_s = 0.0
        """When the ring of proposals opens."""
        self.progress = 0.0
        """0 to 1, as a rest comes to load the brush, take an ink or end a stroke."""
        self.water: deque[PathSample] = deque()
        self._sheet, self._sound = sheet, sound
        self._knows_resting = self._saw_ring = False
        self._lifted_at: complex | None = None
        self._ended: _EndedStroke | None = None
        self._swatch: int | None = None
        self._on_swatch_s = 0.0
        self._came_s = self._in_view_s = sample.time_s
        self._pulled_s = -math.inf

    @property
    def place(self) -> complex:
        return self.path.latest.place

    @property
    def is_busy(self) -> bool:
        """False while it travels, and once it has waited so long that it may be at full stretch."""
        is_placed = self.loaded_at is not None or self._lifted_at is not None
        return self.builder is not None or (is_placed and self.path.rest_s() < STRETCHED_S)

    def move(
        self, pointer: Pointer, sample: PathSample, layout: InkLayout, on_button: bool
    ) -> None:
        self.pointer, self.progress = pointer, 0.0
        self.path.add(sample)
        while self.water and self.water[0].time_s < sample.time_s - WATER_S:
            self.water.popleft()
        if (swatch := layout.swatch_at(sample.place)) != self._swatch:
            self._swatch, self._on_swatch_s = swatch, sample.time_s
        if self.builder:
            self._paint(self.builder, sample, layout)
        elif self.loaded_at:
            self._wait(self.loaded_at, sample)
        else:
            self._carry_water(sample, layout, on_button)

    def park(self) -> None:
        """Carry only water until the hand has moved on and rested again."""
        self.loaded_at, self.builder, self.ring = None, None, {}
        self._lifted_at, self.path = self.place, HandPath(self.path.latest)

    def end_stroke(self, at_s: float = math.inf, *, by_rest: bool = False) -> None:
        if self.builder:
            until_s = self.path.latest.time_s + PAUSE_S if by_rest else -math.inf
            self._ended = _EndedStroke(self.builder, self.path, until_s)
            self._on_swatch_s = self.path.latest.time_s
            self._cut(self.builder, at_s, 0.7 * MIN_STROKE)
        self.park()

    def take_back_reach(self) -> None:
        """Remove the movement by which the stroke came to where the hand now is."""
        has_moved_on = not self.builder and self._lifted_at is None
        self.end_stroke()
        if self._ended and not has_moved_on and not self._sheet.was_removed(self._ended.builder):
            self._cut(self._ended.builder, self._ended.path.reach_began().time_s, MIN_BEFORE_REACH)
        self._ended = None

    def vanish(self) -> None:
        if self.builder and pens.was_leaving(self.pointer, self.path):
            self.take_back_reach()
        self.end_stroke()

    def _carry_water(self, sample: PathSample, layout: InkLayout, on_button: bool) -> None:
        if not self.water or abs(sample.place - self.water[-1].place) > 12:
            self.water.append(sample)
        if sample.time_s < self._pulled_s + PULLING_S:
            self._lifted_at = sample.place
        if self._lifted_at is not None and abs(sample.place - self._lifted_at) > pens.MOVED_ON:
            self._lifted_at = None
            self.path = self.path if self._ended else HandPath(sample)
        if self._swatch is not None:
            is_stroke_end = self._ended and self._lifted_at is not None
            self._rest_on_swatch(SWATCH_AFTER_STROKE_S if is_stroke_end else SWATCH_REST_S)
        elif self._lifted_at is not None:
            return
        elif on_button or not self.pointer.pen_down or self.pointer.is_out_of_range:
            self.path, self._ended = HandPath(sample), None
        elif pens.is_being_raised(self.pointer, self._came_s):
            self.path = HandPath(sample)
        elif self._ended and self._was_only_paused(self._ended):
            self._resume(self._ended)
        else:
            self.progress = self.path.rest_s() / pens.LOAD_REST_S
            self._knows_resting |= self.progress >= 1
            if self.progress >= 1 or (not self._knows_resting and self._is_wandering()):
                self._load(sample, layout, RING_AFTER_S)
                self._sound(InkNote(self.brush.ink, 0.45))

    def _is_wandering(self) -> bool:
        """Time spent resting after a stroke is not restlessness."""
        return pens.is_wandering(self.path) and not (self._ended and self.path.is_direct(1.8))

    def _was_only_paused(self, ended: _EndedStroke) -> bool:
        path = self.path
        if path.length < PAUSED_SHAPE_UNITS or path.is_direct(PAUSED_SHAPE_DETOUR):
            return False
        if self._sheet.was_removed(ended.builder):
            return False
        moved_off = (s for s in path.samples if abs(s.place - path.start.place) > STROKE_BEGINS)
        return next(moved_off, path.latest).time_s < ended.resumable_until_s

    def _resume(self, ended: _EndedStroke) -> None:
        self._sheet.resume(ended.builder)
        for sample in self.path.samples:
            ended.builder.add(sample)
            ended.path.add(sample)
        self.builder, self.path, self._ended = ended.builder, ended.path, None
        self.water.clear()

    def _rest_on_swatch(self, needed_s: float) -> None:
        rest_s = min(self.path.latest.time_s - self._on_swatch_s, self.path.rest_s())
        self.progress = max(rest_s, 0) / needed_s
        if self.progress >= 1 and self._swatch is not None:
            self.take_back_reach()
            self._choose(self._swatch, None)
            self._on_swatch_s = math.inf  # Once for each visit to it.

    def _load(self, sample: PathSample, layout: InkLayout, ring_after_s: float) -> None:
        self.loaded_at, self.builder, self.path = sample, None, HandPath(sample)
        self.ring, self.ring_s = layout.ring(sample.place), sample.time_s + ring_after_s
        self.progress, self._ended = 0.0, None

    def _wait(self, loaded_at: PathSample, sample: PathSample) -> None:
        is_away = self.pointer.is_out_of_range or self.path.pulled_back_s() is not None
        if is_away or not self.pointer.pen_down:
            self.park()
        elif abs(sample.place - loaded_at.place) > STROKE_BEGINS:
            start = sample._replace(time_s=sample.time_s - 0.08, x=loaded_at.x, y=loaded_at.y)
            self.builder, self.path = self._sheet.begin(self.brush_index, start), HandPath(start)
            self.builder.add(sample)
            self.path.add(sample)
            self._saw_ring = sample.time_s >= self.ring_s + RING_SEEN_S
            if not self._saw_ring:
                self.ring = {}

    def _paint(self, builder: StrokeBuilder, sample: PathSample, layout: InkLayout) -> None:
        if not pens.is_lowered(self.pointer):
            self._in_view_s = sample.time_s
        if sample.time_s - self._in_view_s > pens.LOWERED_S:
            self.take_back_reach()
        elif (pulled_s := self.path.pulled_back_s()) is not None:
            self.end_stroke(pulled_s)
            self._pulled_s = sample.time_s
        elif not self.pointer.pen_down:
            self.end_stroke()
        else:
            pointer = self.pointer
            is_past_edge = pointer.edge > 0 and not (0 < pointer.x < 1 and 0 < pointer.y < 1)
            builder.add(sample, is_off_sheet=is_past_edge)
            if self._swatch is not None and self._saw_ring and self.path.is_direct():
                # It looked at the proposals, and then went straight to the palette.
                self._rest_on_swatch(self._end_rest_s() - 0.05)
            if self.builder and not self.progress:
                self._follow_rest(builder, sample, layout)

    def _follow_rest(self, builder: StrokeBuilder, sample: PathSample, layout: InkLayout) -> None:
        path = self.path
        farthest = max((abs(at - path.start.place) for at in self.ring.values()), default=0)
        if path.distance > farthest + 90 or not path.is_direct(1.25):
            self.ring = {}
        slot = slot_at(self.ring, sample.place)
        if path.length < MIN_STROKE:
            self.progress = path.rest_s() / pens.LOAD_REST_S
            if self.progress >= 1:
                self._sheet.drop(builder)
                self.builder, self.loaded_at = None, sample
                self.ring = self.ring or layout.ring(sample.place)
        elif slot is None:
            self.progress = path.rest_s() / self._end_rest_s()
            if self.progress >= 1 and not pens.is_lowered(self.pointer):
                self.end_stroke(by_rest=True)
        else:
            self.progress = path.rest_s() / clamp(CHOICE_REST_UNITS / path.pace(), *CHOICE_REST_S)
            if self.progress >= 1:
                self._sheet.drop(builder)
                self._choose(self.brush.offer[slot], slot)
                self._load(sample, layout, RING_AGAIN_S)

    def _end_rest_s(self) -> float:
        shortest_s = SHORT_STROKE_REST_S if self.path.length < SHORT_STROKE else END_REST_S[0]
        return clamp(END_REST_UNITS / self.path.pace(), shortest_s, END_REST_S[1])

    def _choose(self, ink: int, slot: int | None) -> None:
        self._knows_resting = True
        self.brush.choose(ink, slot)
        self._sound(InkNote(ink, 1.0))

    def _cut(self, builder: StrokeBuilder, at_s: float, least_units: float) -> None:
        kept = builder.lifted(at_s).points
        if max(math.hypot(p.x - kept[0].x, p.y - kept[0].y) for p in kept) < least_units:
            self._sheet.drop(builder)
        else:
            self._sheet.end(builder, at_s)
