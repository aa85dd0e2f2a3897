"""The editor scene, in which the visitor writes a chart and takes turns with the partner."""

import math
from functools import partial

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.activities.editing.commands import Commands, EditorCommand, editing_commands
from inkbeat.activities.editing.open_chart import OpenChart
from inkbeat.activities.editing.workspace import ChartWorkspace
from inkbeat.activities.songs import SongList
from inkbeat.activities.study.chart_activity import ChartStudyActivity
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor import keys
from inkbeat.scenes.editor.lane.controller import LaneController
from inkbeat.scenes.editor.pages.details import DetailsScene
from inkbeat.scenes.editor.pages.exporting import ExportScene
from inkbeat.scenes.editor.pages.help import HelpScene
from inkbeat.scenes.editor.pages.open_dialog import OpenScene
from inkbeat.scenes.editor.pages.subscene import editor_idle_factor
from inkbeat.scenes.editor.study import StudyScene
from inkbeat.scenes.editor.toolbars import EditorToolbars, preload_buttons
from inkbeat.scenes.editor.view import EditorView, preload_hints
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.widgets.buttons import Button

_FOCUS_KEYS = ("ENTER", "SPACE")


class EditorScene(Scene):
    """Edits `chart`, or else a song's chart at `level`, or when `resumed` the open one."""

    role = "chart"
    resumes_as = "editor"

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        records: Records,
        mixer: Mixer,
        songs: SongList,
        adaptation: Adaptation,
        song: Song | None = None,
        level: Level = Level.NORMAL,
        chart: Chart | None = None,
        resumed: bool = False,
    ) -> None:
        super().__init__(context)
        self.idle_factor = editor_idle_factor(context)
        workspace = ChartWorkspace.of(context.visit, store, songs)
        self._chart: OpenChart | None = None
        if song:
            self._chart = workspace.open_or_continue(song, level, chart)
        elif resumed:
            self._chart = workspace.resume()
        if not self._chart:
            with_first_song(context, "editor", lambda song: {"song": song, "level": level})
            return
        settings = context.config.chart_study
        study = ChartStudyActivity.of(context.visit, store, songs, adaptation, settings)
        self._is_study = study.trial is not None
        is_blank = not (chart or self._chart.summary.is_edited or self._is_study)
        if song and is_blank and workspace.has_recent(song):
            context.notify(context.words("editor.earlier_work"))
        self.editor = EditorActivity(self._chart, mixer, adaptation, lambda: context.now_s)
        self.lane = LaneController(context, self.editor)
        self._drum = Drum(context, mixer, records)
        self.commands = self._make_commands()
        self.toolbars = EditorToolbars(context, self.editor, self.lane, self.commands)
        # In a study, the meter would give the strategy away.
        self.meter = None if self._is_study else LearningMeter(context, adaptation)
        self.view = EditorView(context, self.editor, self.lane, self.toolbars, self.meter)
        self._wheel = 0.0

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        preload_buttons(painter, context)
        preload_hints(painter, context)

    def on_pointer(self, pointer: Pointer) -> None:
        self.lane.by_hand |= pointer.is_hand

    def on_key(self, key: KeyEvent) -> bool:
        self.lane.by_hand = False
        self._drum.plays_sounds = True
        if self._drum.on_key(key):
            # At once, so that strikes and hotkeys keep their order even within one frame.
            if key.action == "press" and self._drum.last_strike:
                self.editor.playback.enter(self._drum.last_strike, key.time_s)
            return True
        name = keys.COMMANDS[self.editor.phase].get(key.chord)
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
        self.lane.by_hand = False
        if mouse.action != "wheel":
            self.lane.mouse.on_mouse(mouse, self.lane.layout)
        elif mouse.ctrl:
            self.lane.zoom(mouse.wheel)
        else:
            self._wheel += mouse.wheel
            while abs(self._wheel) >= 1:
                self.commands["tick_back" if self._wheel > 0 else "tick_on"].action()
                self._wheel -= math.copysign(1, self._wheel)

    def update(self, elapsed_s: float) -> None:
        context, playback = self.context, self.editor.playback
        self.lane.update(elapsed_s)
        # A hand on its way down to a button is not drumming.
        self._drum.plays_sounds = False
        self._drum.update()
        if playback.is_playing:
            playback.follow_song(self._drum.shown_ms, context.now_s)
            context.keep_awake()
        outcome = self.editor.update(elapsed_s)
        if outcome == "failed":
            context.notify(context.words("editor.no_partner"))
        elif outcome:
            context.sound("finish" if outcome == "proposed" else "refuse", 0.6)
        self.lane.follow_cursor(elapsed_s)
        if self.meter:
            self.meter.update(elapsed_s)

    def buttons(self) -> list[Button]:
        return self.toolbars.buttons()

    def draw(self, painter: Painter) -> None:
        self.view.draw(painter)

    def save_draft(self) -> None:
        if self._chart:
            self._chart.save()

    def leave(self) -> None:
        if self._chart:
            self.editor.playback.stop()
            self._chart.save()

    def _make_commands(self) -> Commands:
        """Return the activity's commands and the scene's. A study allows neither Back nor Open."""
        go, editor, lane, drum = self.context.go, self.editor, self.lane, self._drum
        chart, state, playback = editor.chart, editor.state, editor.playback
        back = partial(go, "songs", song=chart.song)

        def escape() -> None:
            if state.selection or self._is_study:
                state.selection = None
            else:
                back()

        def test() -> None:
            playback.stop()
            go("play", setup=chart.test_round())

        def finish() -> None:
            editor.finish()
            if self._is_study:
                go(StudyScene, has_finished=True)
            else:
                go(ExportScene, chart=chart)

        return editing_commands(editor, lambda: lane.viewport.span) | {
            "zoom_in": EditorCommand(partial(lane.zoom, 1)),
            "zoom_out": EditorCommand(partial(lane.zoom, -1)),
            "tap": EditorCommand(lambda: editor.tap(drum.now_ms), lambda: playback.is_playing),
            "escape": EditorCommand(escape),
            "back": EditorCommand(back, lambda: not self._is_study),
            "open": EditorCommand(partial(go, OpenScene, chart=chart), lambda: not self._is_study),
            "details": EditorCommand(partial(go, DetailsScene, chart=chart)),
            "help": EditorCommand(partial(go, HelpScene)),
            "test": EditorCommand(test, lambda: len(chart.document.array)),
            "export": EditorCommand(finish, lambda: len(chart.document.array)),
        }
