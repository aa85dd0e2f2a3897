"""The jam scene. Its three phases share one picture, so they follow each other with no fade."""

from contextlib import nullcontext
from functools import partial

from inkbeat.activities.jam.activity import JamActivity, open_jam
from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.comparing import ComparingPhase
from inkbeat.scenes.jam.drumming import DrummingPhase
from inkbeat.scenes.jam.ground import on_sky
from inkbeat.scenes.jam.learning import LearningPhase
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.guard import InputGuard
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.style_panel import StylePanel
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.widgets.buttons import Button


class JamScene(Scene):
    """Shows a jam through its present phase, a scene within it: drumming, learning or comparing."""

    role = "chart"
    resumes_as = "jam"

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
        resumed: bool = False,
    ) -> None:
        super().__init__(context)
        self.phase, self.outlasts_turn = Scene(context), context.is_in_time
        self.jam = jam = open_jam(
            store, songs.library, adaptation, context.visit, song, level, resumed=resumed
        )
        if not jam:
            if resumed:
                context.end_visit()
            else:
                with_first_song(context, "jam", lambda first: {"song": first, "level": level})
            return
        self.meter = LearningMeter(context, adaptation)
        self.meter.filled = 0.0
        self._mixer, self._guard = mixer, InputGuard(context)
        self._styles = StylePanel(context, store, adaptation, partial(self._learn_again, jam))
        if jam.is_drumming:
            drum = Drum(context, mixer, records)
            self.phase = DrummingPhase(context, mixer, jam, self.meter, drum, resumed=resumed)
        else:
            self.phase = LearningPhase(context, jam, self.meter)

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        """This heading comes in the fullest frame of a jam."""
        layout.draw_headings(painter, context, context.words("jam.reading"), 1)

    @property
    def _is_guarded(self) -> bool:
        """The drum's keys have other jobs while it is played, and while a name is typed."""
        return not (isinstance(self.phase, DrummingPhase) or self._styles.is_open)

    def on_key(self, key: KeyEvent) -> bool:
        return (self._is_guarded and self._guard.on_key(key)) or self.phase.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self._guard.on_mouse(mouse)
        self.phase.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        if not (jam := self.jam):
            return
        context, phase = self.context, self.phase
        jam.update(context.now_s)
        phase.update(elapsed_s)
        if isinstance(phase, DrummingPhase) and phase.is_done:
            phase.leave()
            jam.end_drumming()
            self.phase = LearningPhase(context, jam, self.meter, phase)
        elif isinstance(phase, LearningPhase) and phase.is_done and jam.result:
            self.phase = ComparingPhase(
                context, self._mixer, jam, jam.result, self.meter, self._styles
            )
        is_ready = isinstance(self.phase, ComparingPhase) and self.phase.is_ready
        self._guard.update(context.now_s, has_buttons=is_ready)
        self.shows_cursor, self.idle_factor = self.phase.shows_cursor, self.phase.idle_factor

    def buttons(self) -> list[Button]:
        return [] if self._is_guarded and self._guard.is_up else self.phase.buttons()

    def draw(self, painter: Painter) -> None:
        with nullcontext() if self._styles.is_open else on_sky(painter, self.context):
            self.phase.draw(painter)
        if isinstance(self.phase, ComparingPhase) and self.phase.is_ready:
            area = self.context.area
            row = layout.button_boxes(area, 2)[0]._replace(x=0, width=area.width)
            self._guard.draw(painter, row)

    def save_draft(self) -> None:
        if self.jam:
            self.jam.save_draft()

    def leave(self) -> None:
        self.phase.leave()
        if self.jam:
            self.jam.close()

    def _learn_again(self, jam: JamActivity) -> None:
        jam.compose_again(self.context.now_s)
        self.phase = LearningPhase(self.context, jam, self.meter)
