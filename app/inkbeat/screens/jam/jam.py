"""The scene of a jam. Its three parts share one picture, so they follow each other with no fade."""

from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Song
from inkbeat.screens.buttons import Button
from inkbeat.screens.context import SceneContext
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.events import Key, Mouse
from inkbeat.screens.jam.comparing import Comparing
from inkbeat.screens.jam.drumming import Drumming
from inkbeat.screens.jam.duet import Duet
from inkbeat.screens.jam.learning import Learning
from inkbeat.screens.jam.sitting import DRAFT_NAME, Sitting
from inkbeat.screens.partnering.meter import LearningMeter
from inkbeat.screens.scene import Scene
from inkbeat.screens.taiko.drum import Drum
from inkbeat.screens.taiko.waiting import with_first_song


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
            sitting = Sitting(song_id=song.id, level=level, delta=delta, reached_ms=start_ms)
            self.duet = duet = Duet(context, song, sitting)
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
            self.part = Drumming(context, duet, self.meter, self._give_up, resumed=resumed)
        sitting.save(context.store)

    def on_key(self, key: Key) -> bool:
        return self.part.on_key(key)

    def on_mouse(self, mouse: Mouse) -> None:
        self.part.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        if not (duet := self.duet):
            return
        part = self.part
        duet.update()
        part.update(elapsed_s)
        if isinstance(part, Drumming) and part.is_done:
            part.leave()
            duet.sitting.reached_ms = max(duet.sitting.reached_ms, part.opening.end_ms)
            self.save_draft()
            self._learn(duet, part.drum)
        elif isinstance(part, Learning) and part.is_done and duet.result:
            self.part = Comparing(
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

    def _learn(self, duet: Duet, drum: Drum | None) -> None:
        duet.begin()
        self.part = Learning(self.context, duet, self.meter, drum)

    def _relearn(self, duet: Duet) -> None:
        duet.write_again()
        self.part = Learning(self.context, duet, self.meter, None)

    def _give_up(self, again: bool) -> None:
        """Drop an opening that the visitor has turned down."""
        if duet := self.duet:
            self.duet = None
            self.context.store.drafts.discard(DRAFT_NAME)
            if again:
                self.context.go("jam", song=duet.song, level=duet.sitting.level)
            else:
                self.context.go("songs", song=duet.song)


def _interrupted(context: SceneContext) -> Duet | None:
    sitting = Sitting.load(context.store)
    song = context.services.songs.library.find(sitting.song_id) if sitting else None
    return Duet(context, song, sitting) if sitting and song else None
