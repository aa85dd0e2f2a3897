"""The editor: the visitor writes a chart, and takes turns with the partner."""

import math

from inkbeat.activities.editing.open_chart import workspace_of
from inkbeat.activities.editing.passes import PartnerPasses
from inkbeat.chart.editing import proposals
from inkbeat.chart.editing.note_array import SAME_MS
from inkbeat.chart.editing.rule_checker import RuleChecker
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.library import Song
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor import keys
from inkbeat.scenes.editor.commands import commands_of
from inkbeat.scenes.editor.exporting import ExportScene
from inkbeat.scenes.editor.help import HelpScene
from inkbeat.scenes.editor.lane.pointing import LaneHand, LaneMouse
from inkbeat.scenes.editor.layout import NARROWEST_BEAT, WIDEST_BEAT, LaneViewport, layout_of
from inkbeat.scenes.editor.open_dialog import OpenScene
from inkbeat.scenes.editor.playback import EditorPlayback
from inkbeat.scenes.editor.study import STUDY_PATIENCE, StudyScene, trial_of
from inkbeat.scenes.editor.toolbars import EditorToolbars, warm_buttons
from inkbeat.scenes.editor.view import EditorView
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.theme import TARGET
from inkbeat.ui.widgets.buttons import Button

_ZOOM_STEP = math.sqrt(2)
_FOCUS_KEYS = ("ENTER", "SPACE")


class EditorScene(Scene):
    role = "chart"
    resumes_as = "editor"
    idle_factor = 3.0

    def __init__(
        self,
        context: SceneContext,
        song: Song | None = None,
        level: Level = Level.NORMAL,
        chart: Chart | None = None,
        resumed: bool = False,
    ) -> None:
        super().__init__(context)
        bench = workspace_of(context)
        sitting = bench.take_up(song, level, chart) if song else bench.resume() if resumed else None
        self._is_seated = sitting is not None
        if not sitting:
            with_first_song(context, "editor", lambda song: {"song": song, "level": level})
            return
        self.sitting, self.desk = sitting, sitting.desk
        self.trial = trial_of(context)
        if self.trial:
            self.idle_factor = STUDY_PATIENCE
        elif song and not chart and not sitting.label.is_edited and bench.has_recent(song):
            context.notify(context.words("editor.earlier_work"))
        self.by_hand = any(pointer.is_hand for pointer in context.pointers)
        self.is_retiming = False
        self.layout = layout_of(context.area)
        self.passing = PartnerPasses(context, sitting)
        self.playback = EditorPlayback(context, self.desk, sitting.song.playback)
        self.faults = RuleChecker(sitting.document, sitting.song.duration_ms)
        self.view = LaneViewport(
            self.layout.lane, self.desk.cursor_ms, self._beat_units / self.beat_ms
        )
        self.clicking = LaneMouse(context, self.desk, self.view, self.passing)
        self.reaching = LaneHand(context, self.desk, self.view)
        self.commands = commands_of(self)
        self.bars = EditorToolbars(self)
        self.page = EditorView(self)
        self._wheel = 0.0

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        warm_buttons(painter, context)

    @property
    def mode(self) -> keys.Mode:
        if self.is_retiming:
            return "tempo"
        if self.passing.bars:
            return "choose"
        return "turn" if self.passing.region else "write"

    @property
    def beat_ms(self) -> float:
        """The beat that the zoom goes by. Tempos that only serve a trick do not count."""
        tempo = self.desk.document.frame.timing.tempo_at(self.desk.song.end_ms / 2)
        return clamp(tempo.beat_ms, 150, 1500)

    @property
    def _beat_units(self) -> float:
        return self.sitting.beat_units or self.layout.beat_units

    def zoom(self, direction: float) -> None:
        beat_units = self._beat_units * _ZOOM_STEP**direction
        self.sitting.beat_units = clamp(beat_units, NARROWEST_BEAT, WIDEST_BEAT)
        self.passing.is_framed = False

    def go_back(self) -> None:
        self.context.go("songs", song=self.sitting.song)

    def go_open(self) -> None:
        self.context.go(OpenScene, sitting=self.sitting)

    def go_help(self) -> None:
        self.context.go(HelpScene)

    def go_test(self) -> None:
        """Play from the cursor, but skip empty bars. With no note left, play from the first."""
        self.playback.stop()
        document, cursor_ms = self.desk.document, self.desk.cursor_ms
        times_ms = document.times_ms
        next_ms = float(times_ms[times_ms.searchsorted(cursor_ms - SAME_MS) % len(times_ms)])
        bar_ms = document.ruler.bar_at(next_ms).start_ms
        start_ms = cursor_ms if bar_ms <= cursor_ms <= next_ms + SAME_MS else bar_ms
        self.context.go("play", setup=self.sitting.take(start_ms, is_test=True))

    def go_export(self) -> None:
        if self.desk.document.turn:
            proposals.accept(self.desk.document)
        if self.trial:
            self.context.go(StudyScene, has_finished=True)
        else:
            self.context.go(ExportScene, sitting=self.sitting)

    def on_pointer(self, pointer: Pointer) -> None:
        self.by_hand |= pointer.is_hand

    def on_key(self, key: KeyEvent) -> bool:
        self.by_hand = False
        if self.playback.on_key(key):
            return True
        name = keys.COMMANDS[self.mode].get(key.chord)
        if not name or (self.context.controls.focus and key.chord in _FOCUS_KEYS):
            return False
        command = self.commands[name]
        if key.action != "release":
            self.context.controls.focus = None
            if command.enabled():
                command.action()
            self.context.sound("hover" if command.enabled() else "refuse")
        return True

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.by_hand = False
        if mouse.action != "wheel":
            self.clicking.on_mouse(mouse, self.layout)
        elif mouse.ctrl:
            self.zoom(mouse.wheel)
        else:
            self._wheel += mouse.wheel
            while abs(self._wheel) >= 1:
                self.commands["tick_back" if self._wheel > 0 else "tick_on"].action()
                self._wheel -= math.copysign(1, self._wheel)

    def update(self, elapsed_s: float) -> None:
        self.layout = layout = layout_of(self.context.area)
        self.desk.document.tally.seconds += elapsed_s
        self.clicking.update(layout, elapsed_s)
        may_place = self.mode == "write" and not self.playback.is_playing
        self.reaching.update(layout, elapsed_s, may_place=may_place)
        self.playback.update()
        # A frame takes an edit, teaches the partner or checks the rules, and no two of these.
        if self.sitting.is_saved:
            was_taught = self.passing.is_taught
            self.passing.update()
            if self.passing.is_taught == was_taught:
                self.faults.update(self.desk.cursor_ms)
        if not self.sitting.is_saved:
            self.sitting.save()
        self._follow_cursor(elapsed_s)
        self.page.update(elapsed_s)

    def buttons(self) -> list[Button]:
        return self.bars.buttons(self.layout)

    def draw(self, painter: Painter) -> None:
        self.page.draw(painter)

    def save_draft(self) -> None:
        if self._is_seated:
            self.sitting.save()

    def leave(self) -> None:
        if self._is_seated:
            self.playback.stop()
            self.sitting.save()

    def _follow_cursor(self, elapsed_s: float) -> None:
        view, cursor_ms, region = self.view, self.desk.cursor_ms, self.passing.region
        view.lane, view.pixel = self.layout.lane, 1 / self.context.scale
        by_ticks = TARGET * self.reaching.divisor
        scale = (by_ticks if self.by_hand else self._beat_units) / self.beat_ms
        if region and self.passing.is_framed and not self.playback.is_playing:
            view.show(cursor_ms, region, (NARROWEST_BEAT / self.beat_ms, scale), elapsed_s)
        else:
            view.follow(cursor_ms, scale, elapsed_s, exact=self.playback.is_playing)
