"""Playing a take."""

import math

import numpy as np

from inkbeat.activities.round.round import Round, first_take
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.judging.bonus import Roll
from inkbeat.chart.judging.tally import CLEARING_GAUGE, Grade, Verdict
from inkbeat.chart.levels import Level
from inkbeat.ink import GOLD, INKS
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.blossoms import blossom_atlas
from inkbeat.scenes.play.hit_feedback import HitFeedback
from inkbeat.scenes.play.labels import draw_title, percent
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.play.lesson import LessonScene, is_lesson_due
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.drum_view import DrumView
from inkbeat.scenes.taiko.lane import ScrollingLane
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.scenes.taiko.transport import Transport
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box, approach, ease_out
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, mix
from inkbeat.ui.widgets.buttons import Button

_LANE_SPEEDS = {Level.EASY: 0.75, Level.NORMAL: 0.85, Level.HARD: 1.0, Level.ONI: 1.0}
_NOBODY_S = 8.0
"""Notes that go by for this long without a strike pause the round."""
_NOTE_SIZES = (20, 50, 100)
_MISSED_ALPHA = 0.3
_COMBO_WIDTH = 190
_GAUGE_DROPS = 40
_GAUGE_PLACES = np.arange(_GAUGE_DROPS)
_GAUGE_INKS = np.array(INKS)[_GAUGE_PLACES * len(INKS) // _GAUGE_DROPS]
_GAUGE_HEIGHTS = np.where(_GAUGE_PLACES < CLEARING_GAUGE * _GAUGE_DROPS, 9, 18)


class PlayScene(Scene):
    role = "chart"

    def __init__(
        self, context: SceneContext, setup: RoundSetup | None = None, unattended: bool = False
    ) -> None:
        """An `unattended` round has no lesson, and plays on although nobody drums."""
        super().__init__(context)
        settings = context.config.play
        if setup is None:
            with_first_song(
                context,
                "play",
                lambda song: {"setup": first_take(song, settings), "unattended": True},
            )
            return
        if not (unattended or setup.back_to) and is_lesson_due(context):
            context.go(LessonScene, then=lambda: context.go("play", setup=setup))
            return
        self.setup, self.round, self.drum = (
            setup,
            Round(setup, settings),
            Drum(context, context.mixer, context.services.records),
        )
        speed = settings.scroll_speed * _LANE_SPEEDS[setup.chart.level]
        self.lane = ScrollingLane(self.round.chart, setup.span, speed=speed)
        self.transport = Transport(
            context,
            context.mixer,
            self.drum,
            setup.song,
            setup.chart.timing,
            setup.span,
            unattended=unattended,
        )
        self._unattended = unattended
        self._splashes = HitFeedback(context)
        self._gauge = self._points = 0.0
        self._unanswered_s, self._combo_s = math.inf, -math.inf

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        for size in _NOTE_SIZES:
            note_atlas(painter, context.theme, size)
        blossom_atlas(painter, context.theme)
        DrumView().draw(painter, context, Box(0, 0, 64, 64), "keys", ())

    def on_key(self, key: KeyEvent) -> bool:
        return self.drum.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.drum.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        context, transport, tally = self.context, self.transport, self.round.tally
        strikes = self.drum.update()
        verdicts = self.round.play(transport.update(strikes), transport.settled_ms, context.now_s)
        for verdict in verdicts:
            self._show(verdict)
        if strikes or transport.is_paused or self.drum.hands:
            self._unanswered_s = math.inf
        elif verdicts and not (self._unattended or self.setup.back_to):
            self._unanswered_s = min(self._unanswered_s, context.now_s)
            if context.now_s - self._unanswered_s > _NOBODY_S:
                transport.pause()
        self._gauge = approach(self._gauge, tally.gauge, elapsed_s, 0.15)
        self._points = approach(self._points, tally.points, elapsed_s, 0.08)
        self.shows_cursor = transport.is_paused or self.drum.wants_cursor
        if transport.is_over:
            self._finish()

    def buttons(self) -> list[Button]:
        return self.transport.buttons(again=self._again, leave=self._give_up)

    def draw(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        layout, shown_ms = PlayLayout.of(context.area), self.drum.shown_ms
        (x, y), lane = layout.target, layout.lane
        self.round.branch.draw(painter, theme, layout.branch, context.now_s)
        self.drum.draw(painter, layout.drum)
        self.lane.draw_ground(painter, theme, lane, x, shown_ms)
        self._draw_gauge(painter, lane)
        self._splashes.draw(painter, x, y)
        self.lane.draw_notes(painter, theme, lane, x, shown_ms)
        self._draw_combo(painter, lane, shown_ms)
        self.round.branch.draw_moving(painter, theme, context.now_s, layout.target)
        if not self._draw_bonus(painter, x, lane.bottom + 42):
            self._splashes.draw_word(painter, x, lane.bottom + 42)
        if self.drum.source != "air":
            windows = self.round.judge.windows(self.drum.source)
            self._splashes.draw_errors(painter, x, lane.bottom + 90, windows)
        elif self.transport.is_counting:
            hint = context.words("booth.how_to_pause")
            painter.text(
                hint, lane.right - MARGIN, lane.bottom + 44, BODY, theme.muted, align="right"
            )
        self._draw_heading(painter, layout.branch.y - 36)
        self.transport.draw(painter, x, y)

    def leave(self) -> None:
        self.context.mixer.stop(fade_ms=150)

    def _show(self, verdict: Verdict) -> None:
        grade = verdict.grade
        self._splashes.add(verdict, self.round.chart.notes[verdict.note].kind)
        if grade in (Grade.GREAT, Grade.OK, Grade.BURST):
            self.lane.alpha[verdict.note], self._combo_s = 0, self.context.now_s
        elif grade is Grade.MISS:
            self.lane.alpha[verdict.note] = _MISSED_ALPHA
        if grade is Grade.BURST:
            self.context.sound("burst")

    def _finish(self) -> None:
        self.round.judge.finish()
        if self.setup.back_to:
            self._give_up()
            return
        setup, tally, score = self.setup, self.round.tally, None
        if setup.board and not setup.work and tally.points:
            score = self.context.store.scores.add(
                setup.song.id,
                setup.board,
                points=tally.points,
                accuracy=tally.accuracy,
                combo=tally.best_combo,
                replay=self.round.replay.to_bytes(),
            )
        self.context.go("results", played=self.round, score=score)

    def _again(self) -> None:
        self.context.go("play", setup=self.setup)

    def _give_up(self) -> None:
        if self.setup.back_to:
            self.context.go(self.setup.back_to, resumed=True)
        elif self.setup.work:
            # The results are where their own chart is handed to them.
            self.context.go("results", played=self.round, verdict="stopped")
        else:
            self.context.go("songs", song=self.setup.song)

    def _draw_heading(self, painter: Painter, y: float) -> None:
        context, theme, setup, tally = (
            self.context,
            self.context.theme,
            self.setup,
            self.round.tally,
        )
        right = context.area.right - MARGIN
        draw_title(painter, context, setup, y, right - 520)
        points = str(round(self._points))
        painter.text(points, right, y, HEADING, theme.text, weight="Light", align="right")
        if tally.errors_ms:
            painter.text(
                percent(context, tally.accuracy), right - 290, y, BODY, theme.muted, align="right"
            )

    def _draw_gauge(self, painter: Painter, lane: Box) -> None:
        """A row of drops that runs through the ten inks, larger beyond the mark that clears it."""
        theme, left = self.context.theme, _COMBO_WIDTH + 50
        step = (lane.right - MARGIN - left) / _GAUGE_DROPS
        full = (self._gauge * _GAUGE_DROPS - _GAUGE_PLACES).clip(0, 1)[:, None]
        empty = np.array(mix(theme.surface, theme.outline, 0.3))
        x, colours = left + step * (_GAUGE_PLACES + 0.5), empty + (_GAUGE_INKS - empty) * full
        painter.many(x, lane.y - 22, step - 6, _GAUGE_HEIGHTS, colours, radius=9)

    def _draw_combo(self, painter: Painter, lane: Box, shown_ms: float) -> None:
        context, theme, span = self.context, self.context.theme, self.setup.span
        pad = Box(0, lane.y + 2, _COMBO_WIDTH, lane.height - 4)
        painter.fill(pad, mix(theme.surface, GOLD, 0.25 * self.lane.kiai(shown_ms)))
        done = clamp((shown_ms - span.start_ms) / max(span.end_ms - span.start_ms, 1))
        painter.fill(Box(0, lane.bottom - 2, done * lane.width, 4), theme.muted)
        combo, (x, y) = self.round.tally.combo, pad.centre
        hop = 8 * (1 - ease_out((context.now_s - self._combo_s) / 0.15))
        painter.text(str(combo), x, y - 18 - hop, HEADING, theme.text if combo else theme.outline)
        painter.text(context.words("booth.combo"), x, y + 42, BODY, theme.muted)

    def _draw_bonus(self, painter: Painter, x: float, y: float) -> bool:
        """Count a roll up or a swell down, and return whether there is one."""
        context, judge = self.context, self.round.judge
        for bonus in (judge.bonuses[place] for place in judge.open_bonuses()):
            is_roll = isinstance(bonus, Roll)
            count = bonus.taken if isinstance(bonus, Roll) else bonus.left
            if is_roll or count:
                call = "booth.roll" if is_roll or self.drum.source == "air" else "booth.swell"
                painter.text(str(count), x - 14, y, HEADING, context.theme.text, align="right")
                painter.text(
                    context.words(call), x + 6, y + 7, LARGE, context.theme.text, align="left"
                )
                return True
        return False
