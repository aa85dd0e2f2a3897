"""The pens that say themselves when they are down: a mouse or a finger, and the keyboard."""

import math
from collections.abc import Callable

from inkbeat.activities.painting.ink_layout import RING_RADIUS, TARGET, InkLayout, slot_at
from inkbeat.activities.painting.pens import InkNote
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.canvas.movement import HandPath
from inkbeat.canvas.strokes import PathSample, StrokeBuilder
from inkbeat.scalars import clamp

RING_AFTER_S, RING_SHOWN_S = 0.7, 5.0
TAP_UNITS = 16.0
KEY_SPEED = 560.0
KEY_EASE_S = 0.14
KEY_TAP_S = 0.12
"""A key counts as held for at least this long."""
KEY_STROKE_S = 0.6
"""A stroke by keys ends this long after the last of them is let go."""


class ContactPen:
    """Paints while it is pressed. A tap on a swatch or a proposal takes that ink instead."""

    def __init__(
        self,
        sheet: InkSheet,
        brush_index: int,
        sample: PathSample,
        sound: Callable[[InkNote], object],
    ) -> None:
        self.brush_index, self.brush = brush_index, sheet.brushes[brush_index]
        self.path = HandPath(sample)
        self.builder: StrokeBuilder | None = None
        self.ring: dict[int, complex] = {}
        self.ring_s = 0.0
        self._sheet, self._sound = sheet, sound
        self._ring_centre = 0j

    @property
    def place(self) -> complex:
        return self.path.latest.place

    def move(self, sample: PathSample, is_down: bool, layout: InkLayout) -> None:
        if is_down and not self.builder:
            self.builder, self.path = self._sheet.begin(self.brush_index, sample), HandPath(sample)
            self._sound(InkNote(self.brush.ink, 0.45))
        self.path.add(sample)
        if self.builder:
            self.builder.add(sample)
            if self.path.length > TAP_UNITS:
                self.ring = {}
            if not is_down:
                self._lift(self.builder, layout)
        elif abs(sample.place - self._ring_centre) > RING_RADIUS + 2.5 * TARGET:
            self.ring = {}

    def hover(self, now_s: float, layout: InkLayout, on_button: bool) -> None:
        """Open the proposals round a mouse that has come to rest, and close them if it is left."""
        self.path.add(self.path.latest._replace(time_s=now_s))
        if self.path.rest_s() > RING_SHOWN_S:
            self.ring = {}
            return
        if self.builder or self.path.rest_s() < RING_AFTER_S or self.path.length < TARGET / 3:
            return
        if on_button or layout.is_among_controls(self.place):
            self.ring = {}
        elif slot_at(self.ring, self.place) is None:
            self.ring, self.ring_s, self._ring_centre = layout.ring(self.place), now_s, self.place
            self.path = HandPath(self.path.latest)

    def choose(self, ink: int, slot: int | None = None) -> None:
        self.brush.choose(ink, slot)
        self._sound(InkNote(ink, 1.0))

    def end_stroke(self) -> None:
        if self.builder:
            self._sheet.end(self.builder)
        self.builder, self.ring, self.path = None, {}, HandPath(self.path.latest)

    def vanish(self) -> None:
        self.end_stroke()

    def _lift(self, builder: StrokeBuilder, layout: InkLayout) -> None:
        slot = slot_at(self.ring, self.place)
        ink = layout.swatch_at(self.place) if slot is None else self.brush.offer[slot]
        if ink is not None and self.path.length <= TAP_UNITS:
            self._sheet.drop(builder)
            self.builder = None
            self.choose(ink, slot)
        self.end_stroke()


class KeyboardPen(ContactPen):
    """Glides the way that the held arrows point, so that a change of key makes a curve."""

    def __init__(self, sheet: InkSheet, now_s: float, sound: Callable[[InkNote], object]) -> None:
        super().__init__(sheet, 0, PathSample(now_s, sheet.width / 2, sheet.height / 2), sound)
        self._held_until_s: dict[complex, float] = {}
        self._velocity, self._is_lifted = 0j, False

    def on_arrow(self, way: complex, is_held: bool, now_s: float, *, lift: bool) -> None:
        if is_held:
            if lift != self._is_lifted:
                self._velocity = 0j
            self._is_lifted = lift
        # Bounded, in case the release is lost. A key that is really held repeats.
        self._held_until_s[way] = now_s + (2.0 if is_held else KEY_TAP_S)

    def glide(self, now_s: float, layout: InkLayout) -> None:
        step_s = clamp(now_s - self.path.latest.time_s, 0.0, 0.1)
        way = sum((way for way, until_s in self._held_until_s.items() if now_s < until_s), 0j)
        goal = KEY_SPEED * way / (abs(way) or 1)
        self._velocity = goal + (self._velocity - goal) * math.exp(-step_s / KEY_EASE_S)
        place = self.place + self._velocity * step_s
        x, y = clamp(place.real, 0.0, layout.width), clamp(place.imag, 0.0, layout.height)
        idle_s = now_s - max(self._held_until_s.values(), default=-math.inf)
        if self._is_lifted or idle_s > KEY_STROKE_S:
            self.end_stroke()
        self.move(PathSample(now_s, x, y), not self._is_lifted and idle_s <= KEY_STROKE_S, layout)

    def stop(self) -> None:
        self._held_until_s, self._velocity = {}, 0j
        self.end_stroke()
