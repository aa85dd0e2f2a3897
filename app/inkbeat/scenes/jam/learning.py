"""The second phase of a jam: the strikes slide onto the grid while the partner retrains."""

import math

import numpy as np

from inkbeat.activities.jam.activity import JamActivity
from inkbeat.chart.transcribing import hits_of
from inkbeat.scalars import blend
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.drumming import DrummingPhase
from inkbeat.scenes.jam.page import PlacedPage, RuledPage, draw_at
from inkbeat.scenes.jam.page_image import PageImage
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.sea import draw_sea
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import ease_in_out

_SETTLE_S = 0.7
_LOWERING_S = 1.2
_READING_S = 1.5
_STATUS_S = 0.9
_WAVE_MS = 2600.0


class LearningPhase(Scene):
    """An animation of the opening that lasts until the rest is written. It takes no input."""

    shows_cursor = False

    def __init__(
        self,
        context: SceneContext,
        jam: JamActivity,
        meter: LearningMeter,
        before: DrummingPhase | None = None,
    ) -> None:
        """It takes over the page of the phase `before`, whose drum fades away."""
        super().__init__(context)
        self._jam, self._meter, self._drum = jam, meter, before.drum if before else None
        self._page = RuledPage(jam.song.timing, jam.opening)
        self._hits = NoteTable.of(hits_of(jam.draft.strikes))
        self._notes: NoteTable | None = None
        self._image = before.image if before else PageImage()
        self._settling_s = math.inf
        self._busy_s = context.now_s

    @property
    def is_done(self) -> bool:
        is_read = self.context.now_s - self._settling_s > _SETTLE_S + _READING_S
        return is_read and self.context.now_s - self._busy_s > _STATUS_S

    def on_key(self, key: KeyEvent) -> bool:
        return True

    def update(self, elapsed_s: float) -> None:
        context, drummed = self.context, self._jam.drummed
        context.keep_awake()
        if self._drum and self.age_s < _SETTLE_S:
            self._drum.update()
        if drummed and not self._notes:
            self._notes, self._settling_s = NoteTable.of(drummed.chart.notes), context.now_s
        can_learn = not drummed or drummed.is_learnable
        self._meter.update(elapsed_s, self._meter.filled * can_learn)
        if not self._jam.result or (self._meter.is_learning and not self._jam.has_timed_out):
            self._busy_s = context.now_s

    def draw(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        lower = ease_in_out(self.age_s / _LOWERING_S) if self._drum else 1.0
        area = layout.lowered(context.area, lower)
        page, notes = layout.place_opening(area, self._page), self._notes
        since_s = context.now_s - self._settling_s
        cached = len(notes.code) if notes and since_s >= _SETTLE_S else 0
        if self._drum and self.age_s < _SETTLE_S:
            # They stay put, as a copy across the window's edge makes software GL stall.
            box, sea_y = layout.drum_box(context.area), PlayLayout.of(context.area).sea_y
            draw_sea(painter, theme, sea_y, drums=(self._drum.body(painter, box),))
            faded = ease_in_out(self.age_s / _SETTLE_S)
            painter.fill(context.area._replace(y=sea_y - 1), theme.background, faded)
        self._image.draw(painter, theme, page, notes, cached)
        self._meter.draw(painter, layout.meter_box(area))
        if since_s < _SETTLE_S:
            self._draw_settling(painter, page, ease_in_out(since_s / _SETTLE_S))
        elif notes:
            # A wave of larger notes runs along the page, as if they were being read.
            start_ms, end_ms = self._page.span
            share = (since_s - _SETTLE_S) % _READING_S / _READING_S
            at_ms = blend(start_ms - _WAVE_MS, end_ms + _WAVE_MS, share)
            rows = notes.between(at_ms - _WAVE_MS, at_ms + _WAVE_MS)
            growth = 0.35 * np.cos(np.pi / 2 * (notes.time_ms[rows] - at_ms) / _WAVE_MS) ** 2
            page.draw_notes(painter, theme, notes, rows, growth)
        alpha = ease_in_out(self.age_s / 0.4)
        layout.draw_headings(painter, context, context.words("jam.reading"), alpha, lower=lower)

    def _draw_settling(self, painter: Painter, page: PlacedPage, settled: float) -> None:
        """Slide each strike to its tick, and fade those that are left out."""
        theme, hits, notes, size = self.context.theme, self._hits, self._notes, page.note_size
        left_out = np.ones(len(hits.code), bool)
        if notes and len(notes.code) and settled:
            nearest = np.abs(notes.time_ms[:, None] - hits.time_ms).argmin(axis=1)
            left_out[nearest] = False
            times_ms = hits.time_ms[nearest] + settled * (notes.time_ms - hits.time_ms[nearest])
            draw_at(painter, theme, notes.code, page.place(times_ms), size)
        place = page.place(hits.time_ms[left_out])
        draw_at(painter, theme, hits.code[left_out], place, size, alpha=1 - settled)
