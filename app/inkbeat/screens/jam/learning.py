"""The second part of a jam: the strikes settle on the grid while the partner retrains."""

import math

import numpy as np

from inkbeat.chart.transcribing import hits_of
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.events import Key
from inkbeat.screens.geometry import clamp, ease_in_out
from inkbeat.screens.jam import layout
from inkbeat.screens.jam.duet import Duet
from inkbeat.screens.jam.page import Page, draw_sheet
from inkbeat.screens.partnering.meter import LearningMeter
from inkbeat.screens.scene import Scene
from inkbeat.screens.stage import Stage
from inkbeat.screens.taiko.drum import Drum
from inkbeat.screens.taiko.notes import NoteTable, draw_notes

_SETTLE_S = 0.7
_LOWERING_S = 1.2
_READING_S = 1.5
_VERDICT_S = 0.9


class Learning(Scene):
    shows_cursor = False

    def __init__(self, stage: Stage, duet: Duet, meter: LearningMeter, drum: Drum | None) -> None:
        """`drum` is the one that was just played, which fades away."""
        super().__init__(stage)
        self._duet, self._meter, self._drum = duet, meter, drum
        song = duet.song
        self.page = Page(song.timing, duet.sitting.opening(song.timing, song.booth_cut))
        self._hits = NoteTable.of(hits_of(duet.sitting.strikes))
        self._notes: NoteTable | None = None
        self._settling_s = math.inf
        self._busy_s = stage.now_s

    @property
    def is_done(self) -> bool:
        is_read = self.stage.now_s - self._settling_s > _SETTLE_S + _READING_S
        return is_read and self.stage.now_s - self._busy_s > _VERDICT_S

    def on_key(self, key: Key) -> bool:
        return True

    def update(self, elapsed_s: float) -> None:
        stage, drummed = self.stage, self._duet.drummed
        stage.keep_awake()
        if self._drum and self.age_s < _SETTLE_S:
            self._drum.update()
        if drummed and not self._notes:
            self._notes, self._settling_s = NoteTable.of(drummed.chart.notes), stage.now_s
        self._meter.update(elapsed_s, self._meter.filled)
        if not self._duet.result or (self._meter.is_learning and not self._has_given_up()):
            self._busy_s = stage.now_s

    def draw(self, painter: Painter) -> None:
        stage, theme = self.stage, self.stage.theme
        lower = ease_in_out(self.age_s / _LOWERING_S) if self._drum else 1.0
        area = layout.lowered(stage.area, lower)
        frame, hits, notes = layout.opening_frame(area, self.page), self._hits, self._notes
        draw_sheet(painter, theme, layout.sheet_box(area))
        self.page.draw_ruling(painter, theme, frame)
        self._meter.draw(painter, layout.meter_box(area))
        if self._drum and self.age_s < _SETTLE_S:
            self._drum.draw(painter, layout.drum_box(area), 1 - ease_in_out(self.age_s / _SETTLE_S))
        since_s = stage.now_s - self._settling_s
        settled = ease_in_out(since_s / _SETTLE_S)
        if settled < 1:
            x, y = self.page.place(frame, hits.time_ms)
            alpha = clamp(1 - 3 * settled)
            draw_notes(painter, theme, hits.code, x, y, frame.note_size, alpha=alpha)
        if notes and len(notes.code):
            nearest = np.abs(notes.time_ms[:, None] - hits.time_ms).argmin(axis=1)
            times_ms = hits.time_ms[nearest] + settled * (notes.time_ms - hits.time_ms[nearest])
            x, y = self.page.place(frame, times_ms)
            # A swell runs along the notes as they are read.
            order = np.linspace(0, 1, len(x))
            reading = (since_s - _SETTLE_S) % _READING_S / _READING_S if settled == 1 else 0
            swell = np.exp(-(((1.5 * reading - 0.25 - order) / 0.09) ** 2))
            sizes = frame.note_size * (1 + 0.3 * swell)
            draw_notes(painter, theme, notes.code, x, y - 12 * swell, sizes)
        shown = ease_in_out(self.age_s / 0.4)
        layout.draw_heading(painter, stage, stage.words("jam.reading"), shown, lower=lower)

    def _has_given_up(self) -> bool:
        """Whether the rest has been written although the worker never answered."""
        return self.stage.services.adaptation.is_learning
