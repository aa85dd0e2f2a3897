"""The scene of a jam. Its three parts share one picture, so they follow each other with no fade."""

from inkbeat.activities.jam.activity import JamActivity
from inkbeat.activities.jam.draft import DRAFT_NAME, JamDraft
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam.comparing import ComparingPhase
from inkbeat.scenes.jam.drumming import DrummingPhase
from inkbeat.scenes.jam.learning import LearningPhase
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.drum import Drum
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.widgets.buttons import Button


class JamScene(Scene):
    role = "chart"
    resumes_as = "jam"

    def __init__(
        self,
        context: SceneContext,
        song: Song | None = None,
        level: Level = Level.NORMAL,
        resumed: bool = False,
    ) -> None:
        super().__init__(context)
        self.part = Scene(context)
        self.duet = duet = _interrupted(context)
        if duet and not resumed:
            # Its visitor has gone without the visit ending, so it is finished for them.
            duet.close()
            self.duet = duet = None
        if not duet and song:
            start_ms, delta = song.booth_cut.start_ms, context.config.partner.delta
            sitting = JamDraft(song_id=song.id, level=level, delta=delta, reached_ms=start_ms)
            self.duet = duet = JamActivity(context, song, sitting)
        if not duet:
            if resumed:
                context.end_visit()
            else:
                with_first_song(context, "jam", lambda first: {"song": first, "level": level})
            return
        self.meter = LearningMeter(context, context.services.adaptation)
        self.meter.filled = 0.0
        song, sitting = duet.song, duet.sitting
        if sitting.reached_ms >= sitting.opening(song.timing, song.booth_cut).end_ms:
            self._learn(duet, None)
        else:
            self.part = DrummingPhase(context, duet, self.meter, self._give_up, resumed=resumed)
        sitting.save(context.store)

    def on_key(self, key: KeyEvent) -> bool:
        return self.part.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self.part.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        if not (duet := self.duet):
            return
        part = self.part
        duet.update()
        part.update(elapsed_s)
        if isinstance(part, DrummingPhase) and part.is_done:
            part.leave()
            duet.sitting.reached_ms = max(duet.sitting.reached_ms, part.opening.end_ms)
            self.save_draft()
            self._learn(duet, part.drum)
        elif isinstance(part, LearningPhase) and part.is_done and duet.result:
            self.part = ComparingPhase(
                self.context, duet, duet.result, self.meter, part.page, lambda: self._relearn(duet)
            )
        self.shows_cursor, self.idle_factor = self.part.shows_cursor, self.part.idle_factor

    def buttons(self) -> list[Button]:
        return self.part.buttons()

    def draw(self, painter: Painter) -> None:
        self.part.draw(painter)

    def save_draft(self) -> None:
        if self.duet:
            self.duet.sitting.save(self.context.store)

    def leave(self) -> None:
        self.part.leave()
        if self.duet:
            self.duet.close()

    def _learn(self, duet: JamActivity, drum: Drum | None) -> None:
        duet.begin()
        self.part = LearningPhase(self.context, duet, self.meter, drum)

    def _relearn(self, duet: JamActivity) -> None:
        duet.write_again()
        self.part = LearningPhase(self.context, duet, self.meter, None)

    def _give_up(self, again: bool) -> None:
        """Drop an opening that the visitor has turned down."""
        if duet := self.duet:
            self.duet = None
            self.context.store.drafts.discard(DRAFT_NAME)
            if again:
                self.context.go("jam", song=duet.song, level=duet.sitting.level)
            else:
                self.context.go("songs", song=duet.song)


def _interrupted(context: SceneContext) -> JamActivity | None:
    sitting = JamDraft.load(context.store)
    song = context.services.songs.library.find(sitting.song_id) if sitting else None
    return JamActivity(context, song, sitting) if sitting and song else None
