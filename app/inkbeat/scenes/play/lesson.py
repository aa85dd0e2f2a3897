"""Ten seconds without a word: a ghost shows don and kat, then leaves the drum to the visitor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from inkbeat.audio.mixer import Cue, Sound
from inkbeat.chart.judging.judge import Judge
from inkbeat.chart.judging.tally import Grade, Verdict
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.scalars import blend, clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.hit_feedback import HitFeedback
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.drum_view import place_on, zone_x
from inkbeat.scenes.taiko.ghost_drummer import SWING_MS, GhostDrummer
from inkbeat.scenes.taiko.lane import ScrollingLane
from inkbeat.scenes.taiko.notes import draw_note
from inkbeat.scenes.taiko.sprites import note_colour
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box, ease_in_out
from inkbeat.ui.widgets.buttons import Button

LENGTH_MS = 10_000.0
_BEAT_MS = 500.0
_DON, _KAT = Kind.DON, Kind.KAT
_SHOWN = tuple(
    Note(beat * _BEAT_MS, kind) for beat, kind in ((3, _DON), (5, _DON), (7, _KAT), (9, _KAT))
)
_TRIED = tuple(
    Note(beat * _BEAT_MS, kind) for beat, kind in ((12, _DON), (14, _DON), (16, _KAT), (18, _KAT))
)
CHART = Chart(
    "", Level.EASY, Timing.steady(60_000 / _BEAT_MS), _SHOWN + _TRIED, overall_difficulty=0
)


@dataclass
class _Schooling:
    is_done: bool = False


def is_lesson_due(context: SceneContext) -> bool:
    return bool(
        context.config.play.lesson and context.visit and not context.visit.state(_Schooling).is_done
    )


def after_lesson(context: SceneContext, scene: str, **options: Any) -> None:
    """Open a scene, by way of the lesson if this visitor has not had it."""
    if is_lesson_due(context):
        context.go(LessonScene, then=lambda: context.go(scene, **options))
    else:
        context.go(scene, **options)


class LessonScene(Scene):
    role = "chart"
    shows_cursor = False

    def __init__(self, context: SceneContext, then: Callable[[], None]) -> None:
        super().__init__(context)
        if context.visit:
            context.visit.state(_Schooling).is_done = True
        self._then = then
        self.drum, self._splashes = (
            Drum(context, context.mixer, context.services.records),
            HitFeedback(context),
        )
        self._lane = ScrollingLane(CHART, Span(0, 0), speed=0.55)
        self._judge = Judge(Chart("", Level.EASY, CHART.timing, _TRIED, overall_difficulty=0), 2.0)
        self._shown, self._ghost = 0, GhostDrummer()
        context.mixer.play(None, 0, LENGTH_MS)
        ticks = (Cue(beat * _BEAT_MS, Sound.TICK, 0.4) for beat in range(1, 19))
        context.mixer.schedule([*ticks, *(Cue(n.time_ms, Sound(n.kind.value)) for n in _SHOWN)])

    def on_key(self, key: KeyEvent) -> bool:
        return self.drum.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.drum.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        context = self.context
        context.keep_awake()
        self.shows_cursor = self.drum.wants_cursor
        if self._shown < len(_SHOWN) and _SHOWN[self._shown].time_ms <= self.drum.shown_ms:
            self.drum.view.show(_SHOWN[self._shown].kind.is_kat, True, context.now_s)
            self._hit(self._shown)
            self._shown += 1
        for strike in self.drum.update():
            # Whatever they drum with, a beginner gets the wide windows of the air.
            for verdict in self._judge.strike(strike._replace(source="air")):
                if verdict.grade in (Grade.GREAT, Grade.OK):
                    self._hit(len(_SHOWN) + verdict.note)
        if not context.mixer.playing:
            self._then()

    def buttons(self) -> list[Button]:
        area = self.context.area
        box = Box(area.right - 128, area.bottom - 128, 96, 96)
        keys = ("ENTER", "SPACE", "ESCAPE")
        return [Button("skip", box, self._then, "", icons.RIGHT, keys, dwell=False)]

    def draw(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        layout, now_ms = PlayLayout.of(context.area), self.drum.shown_ms
        self._draw_drum(painter, layout.drum, now_ms)
        self._lane.draw(painter, theme, layout.lane, layout.target[0], now_ms)
        self._splashes.draw(painter, *layout.target)
        self._draw_tally(painter, layout.branch)

    def leave(self) -> None:
        self.context.mixer.stop()

    def _draw_drum(self, painter: Painter, box: Box, now_ms: float) -> None:
        """The ghost plays the first notes. Then a ring closes in on the place to strike."""
        context, theme = self.context, self.context.theme
        coming = next((n for n in CHART.notes if now_ms < n.time_ms + SWING_MS), _TRIED[-1])
        before = CHART.notes[max(CHART.notes.index(coming) - 1, 0)]
        from_x, to_x = (
            zone_x(note.kind.is_kat, True, self.drum.source, context.config.hands.drum)
            for note in (before, coming)
        )
        across = blend(from_x, to_x, ease_in_out((now_ms - before.time_ms - SWING_MS) / 250))
        presence = clamp((_TRIED[0].time_ms - 600 - now_ms) / 400)
        self.drum.draw(painter, box)
        x, y = place_on(box, across)
        colour = note_colour(coming.kind, theme.name)
        beckons = clamp(1.3 - abs(coming.time_ms - now_ms) / 600)
        painter.circle(x, y, 56 + 70 * (1 - beckons), colour, beckons * (1 - presence), stroke=7)
        self._ghost.draw(painter, theme, box, across, now_ms - coming.time_ms, presence)

    def _hit(self, place: int) -> None:
        self._lane.alpha[place] = 0
        self._splashes.add(Verdict(place, Grade.GREAT), CHART.notes[place].kind)

    def _draw_tally(self, painter: Painter, box: Box) -> None:
        """The visitor's four notes, which take their ink and a tick as they are hit."""
        theme, (x, y) = self.context.theme, box.centre
        for place, note in enumerate(_TRIED):
            at, is_hit = x + 170 * (place - 1.5), not self._lane.alpha[len(_SHOWN) + place]
            draw_note(painter, theme, note.kind, at, y, 100, 1.0 if is_hit else 0.2)
            if is_hit:
                painter.icon(icons.CHECK, at, y + 100, 52, theme.text)
