"""The first phase of a jam: the visitor drums, and each strike leaves its note on the page."""

import math
from functools import partial

import numpy as np

from inkbeat.activities.jam.activity import JamActivity
from inkbeat.audio.mixer import Mixer
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.chart.notes import Span
from inkbeat.chart.transcribing import hits_of
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.page import RuledPage
from inkbeat.scenes.jam.page_image import PageImage
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.sea import draw_sea
from inkbeat.scenes.taiko.drum import Drum, DrumInput
from inkbeat.scenes.taiko.drum_view import zone_x
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.scenes.taiko.transport import Transport
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import approach
from inkbeat.ui.widgets.buttons import Button

_FADE_MS = 900.0
_POP_MS = 220.0
_POP_GROWTH = 0.45
_NEARLY_DONE = 0.8


class DrummingPhase(DrumInput, Scene):
    """The drum, the page that it fills, and a ghost hand for a visitor who hesitates."""

    drum: Drum

    def __init__(
        self,
        context: SceneContext,
        mixer: Mixer,
        jam: JamActivity,
        meter: LearningMeter,
        drum: Drum,
        *,
        resumed: bool,
    ) -> None:
        super().__init__(context)
        self._mixer, self._jam, self._meter = mixer, jam, meter
        self.drum, song = drum, jam.song
        self.hits = NoteTable.of(hits_of(jam.draft.strikes))
        remaining = Span(jam.draft.reached_ms, song.booth_cut.end_ms)
        self.transport = Transport(context, mixer, drum, song, song.timing, remaining)
        if resumed:
            self.transport.pause(context.now_s)
        self._page = RuledPage(song.timing, jam.opening)
        self.image, self._cached = PageImage(), 0
        self.ghost_alpha = 0.0
        self._heading, self._heading_alpha = self._prompt(), 1.0

    @property
    def is_done(self) -> bool:
        return self.transport.is_over or self._jam.has_all_strikes

    def update(self, elapsed_s: float) -> None:
        jam, transport = self._jam, self.transport
        strikes = transport.take(self.drum.update())
        is_paused = transport.is_paused
        jam.add_strikes(strikes, transport.settled_ms, self.context.now_s, is_paused=is_paused)
        self.shows_cursor = is_paused or self.drum.wants_cursor
        if strikes:
            self.hits = NoteTable.of(hits_of(jam.draft.strikes))
        if jam.opening != self._page.span:
            self._page = RuledPage(jam.song.timing, jam.opening)
        self._meter.update(elapsed_s, jam.training_progress)
        shows_ghost = jam.is_hesitating and not is_paused
        self.ghost_alpha = approach(self.ghost_alpha, shows_ghost, elapsed_s, 0.15)
        is_current = self._heading == self._prompt()
        self._heading_alpha = approach(self._heading_alpha, is_current, elapsed_s, 0.1)
        if self._heading_alpha < 0.05:
            self._heading = self._prompt()

    def buttons(self) -> list[Button]:
        again = partial(self._abandon, "jam", level=self._jam.draft.level)
        return self.transport.buttons(again, partial(self._abandon, "songs"))

    def draw(self, painter: Painter) -> None:
        context, theme, area = self.context, self.context.theme, self.context.area
        page, now_ms = layout.place_opening(area, self._page), self.drum.shown_ms
        hits = self.hits
        self._cached = max(self._cached, int(hits.time_ms.searchsorted(now_ms - _POP_MS)))
        drum_box, sea_y = layout.drum_box(area), PlayLayout.of(area).sea_y
        draw_sea(painter, theme, sea_y, drums=(self.drum.body(painter, drum_box),))
        self.image.draw(painter, theme, page, hits, self._cached)
        self.drum.draw(painter, drum_box)
        self._draw_ghost(painter, now_ms)
        self._meter.draw(painter, layout.meter_box(area))
        if self.transport.is_counting:
            # A disc behind the count.
            painter.circle(*page.card.centre, 104, sheet_colour(theme.name))
            painter.arc(*page.card.centre, 104, 1, theme.outline, stroke=2)
        elif now_ms < self._jam.opening.end_ms:
            page.draw_playhead(painter, theme, now_ms)
        recent = slice(self._cached, None)
        fresh = np.clip(1 - np.abs(now_ms - hits.time_ms[recent]) / _POP_MS, 0, 1)
        page.draw_notes(painter, theme, hits, recent, _POP_GROWTH * fresh**2)
        layout.draw_headings(painter, context, context.words(self._heading), self._heading_alpha)
        self.transport.draw(painter, *page.card.centre)

    def leave(self) -> None:
        self._mixer.stop(_FADE_MS if self.is_done else 40)

    def _abandon(self, scene: str, **options: object) -> None:
        self._jam.abandon()
        self.context.go(scene, song=self._jam.song, **options)

    def _draw_ghost(self, painter: Painter, now_ms: float) -> None:
        """Paint the ghost hand, which strikes a don on every other beat."""
        context, tempo = self.context, self._jam.song.timing.tempo_at(now_ms)
        away_ms = math.remainder(now_ms - tempo.time_ms, 2 * tempo.beat_ms)
        across = zone_x(False, True, self.drum.source, context.config.hands.drum)
        self.drum.view.draw_ghost(painter, across, away_ms, self.ghost_alpha)

    def _prompt(self) -> str:
        if not self._jam.draft.strikes:
            return "jam.begin"
        return "jam.nearly" if self._jam.progress > _NEARLY_DONE else "jam.go_on"
