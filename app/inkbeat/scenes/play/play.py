"""The scene in which a round is played."""

import math
from functools import partial

import numpy as np

from inkbeat.activities.round.lesson import is_lesson_due
from inkbeat.activities.round.round import Round
from inkbeat.activities.round.setup import RoundSetup, default_setup
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.judging.bonus import Roll
from inkbeat.chart.judging.tally import CLEARING_GAUGE, Grade, Verdict
from inkbeat.chart.levels import Level
from inkbeat.ink import GOLD, mix
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.blossoms import blossom_atlas
from inkbeat.scenes.play.branch import PlumBranch
from inkbeat.scenes.play.hit_feedback import HitFeedback
from inkbeat.scenes.play.labels import draw_title, percent
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.play.lesson import after_lesson
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum, DrumInput
from inkbeat.scenes.taiko.drum_view import DrumView
from inkbeat.scenes.taiko.lane import ScrollingLane
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.scenes.taiko.sprites import ink_ramp
from inkbeat.scenes.taiko.transport import Transport
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, approach, ease_out
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN
from inkbeat.ui.widgets.buttons import Button

_LANE_SPEEDS = {Level.EASY: 0.75, Level.NORMAL: 0.85, Level.HARD: 1.0, Level.ONI: 1.0}
_NOTE_SIZES = (20, 50, 100)
_MISSED_ALPHA = 0.3
_COMBO_WIDTH = 190
_GAUGE_DROPS = 40
_GAUGE_INDICES = np.arange(_GAUGE_DROPS)
_GAUGE_INKS = ink_ramp(_GAUGE_DROPS)
_GAUGE_HEIGHTS = np.where(_GAUGE_INDICES < CLEARING_GAUGE * _GAUGE_DROPS, 9, 18)


class PlayScene(DrumInput, Scene):
    """Draws a `Round` with its lane, gauge, branch and drum, and passes it the strikes."""

    role = "chart"

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        mixer: Mixer,
        records: Records,
        setup: RoundSetup | None = None,
        unattended: bool = False,
    ) -> None:
        """An `unattended` round has no lesson, and plays on although nobody drums."""
        super().__init__(context)
        self._scores, self._mixer, self._unattended = store.scores, mixer, unattended
        settings = context.config.play
        if setup is None:
            with_first_song(
                context,
                "play",
                lambda song: {"setup": default_setup(song, settings), "unattended": True},
            )
            return
        if not (unattended or setup.back_to) and is_lesson_due(settings, context.visit):
            after_lesson(context, "play", setup=setup)
            return
        self.setup, self.round = setup, Round(setup, settings)
        song, chart, span = setup.song, self.round.chart, setup.span
        self.drum, self._branch = Drum(context, mixer, records), PlumBranch(song.id, chart.notes)
        speed = settings.scroll_speed * _LANE_SPEEDS[chart.level]
        self.lane = ScrollingLane(chart, span, speed=speed)
        self.transport = Transport(
            context, mixer, self.drum, song, chart.timing, span, unattended=unattended
        )
        self._feedback = HitFeedback(context)
        self._gauge = self._points = 0.0
        self._combo_s = -math.inf

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        for size in _NOTE_SIZES:
            note_atlas(painter, context.theme, size)
        blossom_atlas(painter, context.theme)
        DrumView().draw(painter, context, Box(0, 0, 64, 64), "keys", ())

    def update(self, elapsed_s: float) -> None:
        now_s, transport, tally = self.context.now_s, self.transport, self.round.tally
        strikes = self.drum.update()
        verdicts = self.round.play(transport.take(strikes), transport.settled_ms)
        self._branch.open_hit(verdicts, now_s)
        for verdict in verdicts:
            self._show(verdict)
        is_present = bool(strikes or self.drum.hands) or transport.is_paused or self._unattended
        if self.round.check_abandoned(verdicts, now_s, is_present=is_present):
            transport.pause(now_s)
        self._gauge = approach(self._gauge, tally.gauge, elapsed_s, 0.15)
        self._points = approach(self._points, tally.points, elapsed_s, 0.08)
        self.shows_cursor = transport.is_paused or self.drum.wants_cursor
        if transport.is_over:
            self.round.finish(self._scores)
            self._leave_round(is_finished=True)

    def buttons(self) -> list[Button]:
        again = partial(self.context.go, "play", setup=self.setup)
        return self.transport.buttons(again, self._leave_round)

    def draw(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        layout, shown_ms = PlayLayout.of(context.area), self.drum.shown_ms
        (x, y), lane = layout.target, layout.lane
        self._branch.draw(painter, theme, layout.branch, context.now_s)
        self.drum.draw(painter, layout.drum)
        self.lane.draw_background(painter, theme, lane, x, shown_ms)
        self._draw_gauge(painter, lane)
        self._feedback.draw(painter, x, y)
        self.lane.draw_notes(painter, theme, lane, x, shown_ms)
        self._draw_combo(painter, lane, shown_ms)
        self._branch.draw_moving(painter, theme, context.now_s, layout.target)
        if not self._draw_bonus(painter, x, lane.bottom + 42):
            self._feedback.draw_word(painter, x, lane.bottom + 42)
        if self.drum.source != "air":
            windows = self.round.judge.windows(self.drum.source)
            self._feedback.draw_errors(painter, x, lane.bottom + 90, windows)
        elif self.transport.is_counting:
            hint = context.words("booth.how_to_pause")
            painter.text(
                hint, lane.right - MARGIN, lane.bottom + 44, BODY, theme.muted, align="right"
            )
        self._draw_heading(painter, layout.branch.y - 36)
        self.transport.draw(painter, x, y)

    def leave(self) -> None:
        self._mixer.stop(fade_ms=150)

    def _show(self, verdict: Verdict) -> None:
        grade = verdict.grade
        self._feedback.add(verdict, self.round.chart.notes[verdict.note].kind)
        if grade in (Grade.GREAT, Grade.OK, Grade.BURST):
            self.lane.alpha[verdict.note], self._combo_s = 0, self.context.now_s
        elif grade is Grade.MISS:
            self.lane.alpha[verdict.note] = _MISSED_ALPHA
        if grade is Grade.BURST:
            self.context.sound("burst")

    def _leave_round(self, *, is_finished: bool = False) -> None:
        setup = self.setup
        if setup.back_to:
            self.context.go(setup.back_to, resumed=True)
        elif is_finished or setup.work:
            # A visitor's own chart is handed to them on the results, even if they stop early.
            self.context.go("results", played=self.round, branch=self._branch)
        else:
            self.context.go("songs", song=setup.song)

    def _draw_heading(self, painter: Painter, y: float) -> None:
        context, theme, tally = self.context, self.context.theme, self.round.tally
        right = context.area.right - MARGIN
        draw_title(painter, context, self.setup, y, right - 520)
        points = str(round(self._points))
        painter.text(points, right, y, HEADING, theme.text, weight="Light", align="right")
        if tally.errors_ms:
            accuracy = percent(context, tally.accuracy)
            painter.text(accuracy, right - 290, y, BODY, theme.muted, align="right")

    def _draw_gauge(self, painter: Painter, lane: Box) -> None:
        """Draw a row of drops through the ten inks, larger beyond the mark that clears a round."""
        theme, left = self.context.theme, _COMBO_WIDTH + 50
        step = (lane.right - MARGIN - left) / _GAUGE_DROPS
        full = (self._gauge * _GAUGE_DROPS - _GAUGE_INDICES).clip(0, 1)[:, None]
        empty = np.array(mix(theme.surface, theme.outline, 0.3))
        x, colours = left + step * (_GAUGE_INDICES + 0.5), empty + (_GAUGE_INKS - empty) * full
        painter.many(x, lane.y - 22, step - 6, _GAUGE_HEIGHTS, colours, radius=9)

    def _draw_combo(self, painter: Painter, lane: Box, shown_ms: float) -> None:
        context, theme, span = self.context, self.context.theme, self.setup.span
        panel = Box(0, lane.y + 2, _COMBO_WIDTH, lane.height - 4)
        painter.fill(panel, mix(theme.surface, GOLD, 0.25 * self.lane.kiai(shown_ms)))
        done = clamp((shown_ms - span.start_ms) / max(span.end_ms - span.start_ms, 1))
        painter.fill(Box(0, lane.bottom - 2, done * lane.width, 4), theme.muted)
        combo, (x, y) = self.round.tally.combo, panel.centre
        hop = 8 * (1 - ease_out((context.now_s - self._combo_s) / 0.15))
        painter.text(str(combo), x, y - 18 - hop, HEADING, theme.text if combo else theme.outline)
        painter.text(context.words("booth.combo"), x, y + 42, BODY, theme.muted)

    def _draw_bonus(self, painter: Painter, x: float, y: float) -> bool:
        """Count a roll up or a swell down, and return whether there is one."""
        words, colour, judge = self.context.words, self.context.theme.text, self.round.judge
        for bonus in (judge.bonuses[index] for index in judge.open_bonuses()):
            is_roll = isinstance(bonus, Roll)
            count = bonus.taken if isinstance(bonus, Roll) else bonus.left
            if is_roll or count:
                key = "booth.roll" if is_roll or self.drum.source == "air" else "booth.swell"
                painter.text(str(count), x - 14, y, HEADING, colour, align="right")
                painter.text(words(key), x + 6, y + 7, LARGE, colour, align="left")
                return True
        return False
