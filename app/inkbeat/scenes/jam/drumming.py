"""The first part of a jam: the visitor drums, and each strike leaves its note on the page."""

import math
from collections.abc import Callable

import numpy as np

from inkbeat.activities.jam.activity import JamActivity
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.chart.notes import Span
from inkbeat.chart.transcribing import hits_of
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.page import RuledPage
from inkbeat.scenes.jam.page_image import PageImage, draw_written
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.drum_view import zone_x
from inkbeat.scenes.taiko.ghost_drummer import GhostDrummer
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.scenes.taiko.transport import Transport
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import approach
from inkbeat.ui.widgets.buttons import Button

_SAVE_EVERY_S = 0.5
_LAST_STRIKE_MS = 120.0
_FADE_MS = 900.0
_BLOOM_MS = 220.0
_BLOOM = 0.45
_NEARLY = 0.8
_HESITATION_MS = 3500.0
"""After this long without a strike, the ghost shows how again."""


class DrummingPhase(Scene):
    def __init__(
        self,
        context: SceneContext,
        duet: JamActivity,
        meter: LearningMeter,
        give_up: Callable[[bool], None],
        *,
        resumed: bool,
    ) -> None:
        """`give_up` is told whether the visitor wants to start again, rather than leave."""
        super().__init__(context)
        self._song, self._sitting, self._meter = duet.song, duet.sitting, meter
        self._give_up = give_up
        self.drum = Drum(context, context.mixer, context.services.records)
        self.opening = self._sitting.opening(self._song.timing, self._song.booth_cut)
        self.page = RuledPage(self._song.timing, self.opening)
        self.hits = NoteTable.of(hits_of(self._sitting.strikes))
        rest = Span(self._sitting.reached_ms, self._song.booth_cut.end_ms)
        self.transport = Transport(
            context, context.mixer, self.drum, self._song, self._song.timing, rest
        )
        if resumed:
            self.transport.pause()
        self._sheet, self._dried = PageImage(), 0
        self._ghost, self.ghost_alpha = GhostDrummer(), 0.0
        self._saved_s = context.now_s
        self._heading, self._heading_alpha = self._prompt(), 1.0

    @property
    def is_done(self) -> bool:
        transport = self.transport
        return transport.is_over or transport.settled_ms >= self.opening.end_ms + _LAST_STRIKE_MS

    @property
    def progress(self) -> float:
        start_ms, end_ms = self.opening
        drummed_ms = self._sitting.reached_ms - start_ms if self._sitting.strikes else 0.0
        return clamp(drummed_ms / (end_ms - start_ms))

    def on_key(self, key: KeyEvent) -> bool:
        return self.drum.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.drum.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        context, sitting, song = self.context, self._sitting, self._song
        strikes = self.transport.update(self.drum.update())
        self.shows_cursor = self.transport.is_paused or self.drum.wants_cursor
        is_waiting = not sitting.strikes
        sitting.reached_ms = max(sitting.reached_ms, self.transport.settled_ms)
        if strikes:
            sitting.strikes += strikes
            self.hits = NoteTable.of(hits_of(sitting.strikes))
        if is_waiting and (opening := sitting.opening(song.timing, song.booth_cut)) != self.opening:
            self.opening, self.page = opening, RuledPage(song.timing, opening)
        if context.now_s - self._saved_s > _SAVE_EVERY_S and not self.transport.is_paused:
            self._saved_s = context.now_s
            sitting.save(context.store)
        self._meter.update(
            elapsed_s, self.progress * (context.services.adaptation.strategy != "none")
        )
        last_ms = sitting.strikes[-1].time_ms if sitting.strikes else song.booth_cut.start_ms
        hesitates = sitting.reached_ms - last_ms > _HESITATION_MS and not self.transport.is_paused
        self.ghost_alpha = approach(self.ghost_alpha, hesitates, elapsed_s, 0.15)
        is_current = self._heading == self._prompt()
        self._heading_alpha = approach(self._heading_alpha, is_current, elapsed_s, 0.1)
        if self._heading_alpha < 0.05:
            self._heading = self._prompt()

    def buttons(self) -> list[Button]:
        return self.transport.buttons(lambda: self._give_up(True), lambda: self._give_up(False))

    def draw(self, painter: Painter) -> None:
        context, theme, area = self.context, self.context.theme, self.context.area
        frame, now_ms = layout.opening_frame(area, self.page), self.drum.shown_ms
        hits, box = self.hits, layout.sheet_box(area)
        self._dried = max(self._dried, int(hits.time_ms.searchsorted(now_ms - _BLOOM_MS)))
        self._sheet.draw(painter, theme, box, self.page, frame, hits, self._dried)
        self.drum.draw(painter, layout.drum_box(area))
        self._draw_ghost(painter, now_ms)
        self._meter.draw(painter, layout.meter_box(area))
        if self.transport.is_counting:
            self._draw_count_ground(painter)
        elif now_ms < self.opening.end_ms:
            self.page.draw_playhead(painter, theme, frame, now_ms)
        wet = slice(self._dried, None)
        fresh = np.clip(1 - np.abs(now_ms - hits.time_ms[wet]) / _BLOOM_MS, 0, 1)
        draw_written(painter, theme, self.page, frame, hits, wet, _BLOOM * fresh**2)
        layout.draw_heading(painter, context, context.words(self._heading), self._heading_alpha)
        self.transport.draw(painter, *box.centre)

    def leave(self) -> None:
        self.context.mixer.stop(_FADE_MS if self.is_done else 40)

    def _draw_count_ground(self, painter: Painter) -> None:
        theme, (x, y) = self.context.theme, layout.sheet_box(self.context.area).centre
        painter.circle(x, y, 104, sheet_colour(theme.name))
        painter.arc(x, y, 104, 1, theme.outline, stroke=2)

    def _draw_ghost(self, painter: Painter, now_ms: float) -> None:
        """It strikes a don on every other beat."""
        context, tempo = self.context, self._song.timing.tempo_at(now_ms)
        away_ms = math.remainder(now_ms - tempo.time_ms, 2 * tempo.beat_ms)
        across = zone_x(False, True, self.drum.source, context.config.hands.drum)
        box = layout.drum_box(context.area)
        self._ghost.draw(painter, context.theme, box, across, away_ms, self.ghost_alpha)

    def _prompt(self) -> str:
        if not self._sitting.strikes:
            return "jam.begin"
        return "jam.nearly" if self.progress > _NEARLY else "jam.go_on"
