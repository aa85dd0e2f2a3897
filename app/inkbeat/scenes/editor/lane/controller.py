"""The lane's input, scrolling and zoom."""

import math
from typing import NamedTuple

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.canvas.render.paper import ink_on
from inkbeat.chart.notes import Span
from inkbeat.ink import Rgb
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.lane.pointing import LaneHand, LaneMouse
from inkbeat.scenes.editor.lane.viewport import LaneViewport
from inkbeat.scenes.editor.layout import layout_of
from inkbeat.ui.theme import TARGET

PARTNER_INK = 4
_MIN_BEAT_UNITS, _MAX_BEAT_UNITS = 30.0, 1920.0
_ZOOM_STEP = math.sqrt(2)


class MarkedSpan(NamedTuple):
    """The selection, or the partner's region."""

    span: Span
    colour: Rgb


class LaneController:
    """Passes the mouse and the hand to the lane, and keeps the viewport on the cursor."""

    def __init__(self, context: SceneContext, editor: EditorActivity) -> None:
        self._context, self._editor = context, editor
        self.by_hand = any(pointer.is_hand for pointer in context.pointers)
        """Whether a hand in the air is in use, rather than the mouse or the keys."""
        self.layout = layout_of(context.area)
        units_per_ms = self._beat_units / self.beat_ms
        self.viewport = LaneViewport(self.layout.lane, editor.state.cursor_ms, units_per_ms)
        self.mouse = LaneMouse(context, editor, self.viewport)
        self.hand = LaneHand(context, editor, self.viewport)

    @property
    def marked(self) -> MarkedSpan | None:
        theme = self._context.theme
        if selection := self._editor.state.selection:
            return MarkedSpan(selection, theme.muted)
        region = self._editor.passes.region
        return MarkedSpan(region, ink_on(theme.name, PARTNER_INK)) if region else None

    @property
    def beat_ms(self) -> float:
        """The beat that the zoom goes by: the one in mid-song, limited against gimmick tempos."""
        timing, song = self._editor.document.header.timing, self._editor.state.song_span
        return clamp(timing.tempo_at(song.end_ms / 2).beat_ms, 150, 1500)

    @property
    def _beat_units(self) -> float:
        return self._editor.chart.beat_units or self.layout.beat_units

    def zoom(self, steps: float) -> None:
        beat_units = self._beat_units * _ZOOM_STEP**steps
        self._editor.chart.beat_units = clamp(beat_units, _MIN_BEAT_UNITS, _MAX_BEAT_UNITS)
        self._editor.passes.zooms_to_region = False

    def update(self, elapsed_s: float) -> None:
        self.layout = layout_of(self._context.area)
        self.mouse.update(self.layout, elapsed_s)
        self.hand.update(self.layout, elapsed_s)

    def follow_cursor(self, elapsed_s: float) -> None:
        is_playing = self._editor.playback.is_playing
        viewport, passes, beat_ms = self.viewport, self._editor.passes, self.beat_ms
        viewport.lane, viewport.pixel = self.layout.lane, 1 / self._context.scale
        cursor_ms, region = self._editor.state.cursor_ms, passes.region
        zoom = (TARGET * self.hand.divisor if self.by_hand else self._beat_units) / beat_ms
        if region and passes.zooms_to_region and not is_playing:
            viewport.fit(cursor_ms, region, (_MIN_BEAT_UNITS / beat_ms, zoom), elapsed_s)
        else:
            viewport.follow(cursor_ms, zoom, elapsed_s, exact=is_playing)
