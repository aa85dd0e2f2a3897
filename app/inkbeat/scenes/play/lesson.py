"""The lesson's scene, which has no words."""

from collections.abc import Callable
from typing import Any

from inkbeat.activities.round.lesson import (
    BEAT_MS,
    CHART,
    LENGTH_MS,
    SHOWN,
    TRIED,
    Lesson,
    is_lesson_due,
)
from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.chart.judging.tally import Grade, Verdict
from inkbeat.chart.notes import Span
from inkbeat.kiosk.store.records import Records
from inkbeat.scalars import blend, clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.backdrop import draw_backdrop
from inkbeat.scenes.play.hit_feedback import HitFeedback
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.taiko.colours import LEAF, SHELL
from inkbeat.scenes.taiko.drum import Drum, DrumInput
from inkbeat.scenes.taiko.drum_view import SWING_MS, place_on, zone_x
from inkbeat.scenes.taiko.lane import NOTE_THEME, ScrollingLane
from inkbeat.scenes.taiko.notes import draw_note
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_in_out
from inkbeat.ui.widgets.buttons import Button


def after_lesson(context: SceneContext, scene: str, **options: Any) -> None:
    """Open a scene, by way of the lesson if this visitor has not had it."""
    if is_lesson_due(context.config.play, context.visit):
        context.go(LessonScene, then=lambda: context.go(scene, **options))
    else:
        context.go(scene, **options)


class LessonScene(DrumInput, Scene):
    """A ghost hand shows don and kat, and then leaves the drum to the visitor."""

    role = "chart"
    shows_cursor = False
    outlasts_turn = True
    drum: Drum

    def __init__(
        self, context: SceneContext, mixer: Mixer, records: Records, then: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._mixer, self._then, self._lesson = mixer, then, Lesson(context.visit)
        self.drum = Drum(context, mixer, records)
        self._feedback = HitFeedback(context)
        self._branch = PlumBranch("lesson", CHART.notes)
        self._lane = ScrollingLane(CHART, Span(0, 0), speed=0.55)
        mixer.play(None, 0, LENGTH_MS)
        ticks = (Cue(beat * BEAT_MS, Sound.TICK, 0.4) for beat in range(1, 19))
        mixer.schedule([*ticks, *(Cue(note.time_ms, Sound(note.kind.value)) for note in SHOWN)])

    def update(self, elapsed_s: float) -> None:
        self.context.keep_awake()
        self.shows_cursor = self.drum.wants_cursor
        if (index := self._lesson.demonstrate(self.drum.shown_ms)) is not None:
            self.drum.view.mark(SHOWN[index].kind.is_kat, True, self.context.now_s)
            self._show_hit(index)
        for index in self._lesson.play(self.drum.update()):
            self._show_hit(index)
        if not self._mixer.playing:
            self._then()

    def buttons(self) -> list[Button]:
        area = self.context.area
        box = Box(area.right - 128, area.bottom - 128, 96, 96)
        keys = ("ENTER", "SPACE", "ESCAPE")
        return [Button("skip", box, self._then, "", icons.RIGHT, keys, dwell=False)]

    def draw(self, painter: Painter) -> None:
        context = self.context
        layout, now_ms = PlayLayout.of(context.area), self.drum.shown_ms
        draw_backdrop(
            painter, context, layout, self._branch, [self.drum.body(painter, layout.drum)]
        )
        self._draw_drum(painter, layout.drum, now_ms)
        self._lane.draw(painter, layout.lane, layout.target[0], now_ms)
        self._feedback.draw(painter, *layout.target)
        self._branch.draw_moving(painter, context.now_s)
        self._draw_progress(painter, layout.footer)

    def leave(self) -> None:
        self._mixer.stop()

    def _draw_drum(self, painter: Painter, box: Box, now_ms: float) -> None:
        """The ghost plays the first notes. Then a ring closes in on the place to strike."""
        context = self.context
        coming = next((n for n in CHART.notes if now_ms < n.time_ms + SWING_MS), TRIED[-1])
        before = CHART.notes[max(CHART.notes.index(coming) - 1, 0)]
        from_x, to_x = (
            zone_x(note.kind.is_kat, True, self.drum.source, context.config.hands.drum)
            for note in (before, coming)
        )
        across = blend(from_x, to_x, ease_in_out((now_ms - before.time_ms - SWING_MS) / 250))
        ghost_alpha = clamp((TRIED[0].time_ms - 600 - now_ms) / 400)
        self.drum.draw(painter, box)
        x, y = place_on(box, across)
        nearness = clamp(1.3 - abs(coming.time_ms - now_ms) / 600)
        painter.circle(
            x, y, 56 + 70 * (1 - nearness), SHELL, nearness * (1 - ghost_alpha), stroke=7
        )
        self.drum.view.draw_ghost(painter, across, now_ms - coming.time_ms, ghost_alpha)

    def _show_hit(self, index: int) -> None:
        self._lane.alpha[index] = 0
        verdict, target = Verdict(index, Grade.GREAT), PlayLayout.of(self.context.area).target
        self._feedback.add(verdict, CHART.notes[index].kind)
        self._branch.open_hit([verdict], self.context.now_s, target)

    def _draw_progress(self, painter: Painter, box: Box) -> None:
        """Draw the visitor's four notes, each pale until it is hit, and then with a check mark."""
        x, y = box.centre
        for index, note in enumerate(TRIED):
            at, is_hit = x + 110 * (index - 1.5), not self._lane.alpha[len(SHOWN) + index]
            draw_note(painter, NOTE_THEME, note.kind, at, y, 72, 1.0 if is_hit else 0.3)
            if is_hit:
                painter.icon(icons.CHECK, at + 34, y + 22, 44, LEAF)
