"""The second part of a jam: the strikes settle on the grid while the partner retrains."""

import math

import numpy as np

from inkbeat.activities.jam.activity import JamActivity
from inkbeat.chart.transcribing import hits_of
from inkbeat.scalars import blend
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.page import PageGeometry, RuledPage
from inkbeat.scenes.jam.page_image import PageImage, draw_loose, draw_written
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import ease_in_out

_SETTLE_S = 0.7
_LOWERING_S = 1.2
_READING_S = 1.5
_VERDICT_S = 0.9
_SWELL_MS = 2600.0


class LearningPhase(Scene):
    shows_cursor = False

    def __init__(
        self, context: SceneContext, duet: JamActivity, meter: LearningMeter, drum: Drum | None
    ) -> None:
        """`drum` is the one that was just played, which fades away."""
        super().__init__(context)
        self._duet, self._meter, self._drum = duet, meter, drum
        song = duet.song
        self.page = RuledPage(song.timing, duet.sitting.opening(song.timing, song.booth_cut))
        self._hits = NoteTable.of(hits_of(duet.sitting.strikes))
        self._notes: NoteTable | None = None
        self._sheet = PageImage()
        self._settling_s = math.inf
        self._busy_s = context.now_s

    @property
    def is_done(self) -> bool:
        is_read = self.context.now_s - self._settling_s > _SETTLE_S + _READING_S
        return is_read and self.context.now_s - self._busy_s > _VERDICT_S

    def on_key(self, key: KeyEvent) -> bool:
        return True

    def update(self, elapsed_s: float) -> None:
        context, drummed = self.context, self._duet.drummed
        context.keep_awake()
        if self._drum and self.age_s < _SETTLE_S:
            self._drum.update()
        if drummed and not self._notes:
            self._notes, self._settling_s = NoteTable.of(drummed.chart.notes), context.now_s
        has_lesson = not drummed or drummed.is_teachable
        self._meter.update(elapsed_s, self._meter.filled * has_lesson)
        if not self._duet.result or (self._meter.is_learning and not self._has_given_up()):
            self._busy_s = context.now_s

    def draw(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        lower = ease_in_out(self.age_s / _LOWERING_S) if self._drum else 1.0
        area = layout.lowered(context.area, lower)
        frame, notes = layout.opening_frame(area, self.page), self._notes
        since_s = context.now_s - self._settling_s
        dried = len(notes.code) if notes and since_s >= _SETTLE_S else 0
        if self._drum and self.age_s < _SETTLE_S:
            # It stays put, as a copy across the window's edge makes software GL stall.
            alpha = 1 - ease_in_out(self.age_s / _SETTLE_S)
            self._drum.draw(painter, layout.drum_box(context.area), alpha)
        self._sheet.draw(painter, theme, layout.sheet_box(area), self.page, frame, notes, dried)
        self._meter.draw(painter, layout.meter_box(area))
        if since_s < _SETTLE_S:
            self._draw_settling(painter, frame, ease_in_out(since_s / _SETTLE_S))
        elif notes:
            # A swell runs along the notes as they are read.
            start_ms, end_ms = self.page.span
            share = (since_s - _SETTLE_S) % _READING_S / _READING_S
            at_ms = blend(start_ms - _SWELL_MS, end_ms + _SWELL_MS, share)
            rows = notes.between(at_ms - _SWELL_MS, at_ms + _SWELL_MS)
            swell = 0.35 * np.cos(np.pi / 2 * (notes.time_ms[rows] - at_ms) / _SWELL_MS) ** 2
            draw_written(painter, theme, self.page, frame, notes, rows, swell)
        shown = ease_in_out(self.age_s / 0.4)
        layout.draw_heading(painter, context, context.words("jam.reading"), shown, lower=lower)

    def _draw_settling(self, painter: Painter, frame: PageGeometry, settled: float) -> None:
        """Each strike slides to its tick, and those that are left out fade."""
        theme, hits, notes, size = self.context.theme, self._hits, self._notes, frame.note_size
        left_out = np.ones(len(hits.code), bool)
        if notes and len(notes.code) and settled:
            nearest = np.abs(notes.time_ms[:, None] - hits.time_ms).argmin(axis=1)
            left_out[nearest] = False
            times_ms = hits.time_ms[nearest] + settled * (notes.time_ms - hits.time_ms[nearest])
            draw_loose(painter, theme, notes.code, self.page.place(frame, times_ms), size)
        place = self.page.place(frame, hits.time_ms[left_out])
        draw_loose(painter, theme, hits.code[left_out], place, size, alpha=1 - settled)

    def _has_given_up(self) -> bool:
        """Whether the rest has been written although the worker never answered."""
        return self.context.services.adaptation.is_learning
