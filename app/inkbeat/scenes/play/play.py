"""The scene in which a round is played, by one or by two."""

from functools import partial

from inkbeat.activities.round.lesson import is_lesson_due
from inkbeat.activities.round.round import Round
from inkbeat.activities.round.setup import RoundSetup, default_setup
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.judging.tally import Grade
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.backdrop import draw_backdrop
from inkbeat.scenes.play.events import WORD_SIZE, EventStamps
from inkbeat.scenes.play.kiai import KiaiShow
from inkbeat.scenes.play.labels import draw_title
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.play.lesson import after_lesson
from inkbeat.scenes.play.player_view import PlayerView
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.blossoms import blossom_atlas
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.scenery.sea import draw_sea
from inkbeat.scenes.scenery.stamps import BLOT, CROWN, SWIPE, preload_stamps
from inkbeat.scenes.taiko.colours import SHELL
from inkbeat.scenes.taiko.drum import DrumInput
from inkbeat.scenes.taiko.drum_set import DrumSet
from inkbeat.scenes.taiko.drum_view import preload_drums
from inkbeat.scenes.taiko.lane import NOTE_THEME
from inkbeat.scenes.taiko.notes import note_atlas
from inkbeat.scenes.taiko.transport import Transport
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.theme import BODY
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.phrases import draw_phrase

_NOTE_SIZES = (20, 50, 100)


class PlayScene(DrumInput, Scene):
    """Draws each player's `Round` and drum before the backdrop, and passes on their strikes."""

    role = "chart"
    paints_every_pixel = True
    drum: DrumSet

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
        self.setup, self.rounds = setup, [Round(setup, settings) for _ in range(setup.players)]
        self.outlasts_turn = bool(setup.work) or context.is_in_time
        song, chart, span = setup.song, self.round.chart, setup.span
        self.drum = DrumSet(context, mixer, records, setup.players)
        self.views = [PlayerView(context, each, player) for player, each in enumerate(self.rounds)]
        self._branch, self._events = PlumBranch(song.id, chart.notes), EventStamps(context)
        self.kiai = KiaiShow(context, chart, self._events)
        self.transport = Transport(
            context, mixer, self.drum, song, chart.timing, span, unattended=unattended
        )

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        for size in _NOTE_SIZES:
            note_atlas(painter, context.theme, size)
            note_atlas(painter, NOTE_THEME, size)
        blossom_atlas(painter)
        preload_drums(painter)
        preload_stamps(painter, BLOT, CROWN, SWIPE)
        draw_sea(painter, context.theme, 0, kiai=0.45)
        for key in ("booth.clear", "booth.kiai"):
            painter.text(context.words(key), 0, 0, WORD_SIZE, SHELL, weight="Bold")

    @property
    def round(self) -> Round:
        """The first player's."""
        return self.rounds[0]

    def update(self, elapsed_s: float) -> None:
        now_s, transport = self.context.now_s, self.transport
        strikes = self.drum.update()
        everyones = [strike for own in strikes for strike in own]
        counted = transport.take(everyones)
        is_present = bool(everyones or self.drum.hands) or transport.is_paused or self._unattended
        for player, (view, own) in enumerate(zip(self.views, strikes, strict=True)):
            verdicts = view.round.play([s for s in own if s in counted], transport.settled_ms)
            self._branch.open_hit(verdicts, now_s, self._layout(player).target)
            view.update(verdicts, elapsed_s)
            if any(verdict.grade is Grade.BURST for verdict in verdicts):
                self.context.sound("burst")
            if view.round.check_abandoned(verdicts, now_s, is_present=is_present):
                transport.pause(now_s)
        self.kiai.update(self.drum.shown_ms, elapsed_s)
        self._events.update()
        self.shows_cursor = transport.is_paused or self.drum.wants_cursor
        if transport.is_over:
            for played in self.rounds:
                played.finish(self._scores)
            self._leave_round(is_finished=True)

    def buttons(self) -> list[Button]:
        again = partial(self.context.go, "play", setup=self.setup)
        return self.transport.buttons(again, self._leave_round)

    def draw(self, painter: Painter) -> None:
        context, first = self.context, self._layout(0)
        if self.transport.hides_picture:
            self.transport.draw(painter, *first.target)
            return
        placed = [(drum, self._layout(player)) for player, drum in enumerate(self.drum.drums)]
        bodies = (drum.body(painter, layout.drum) for drum, layout in placed)
        draw_backdrop(painter, context, first, self._branch, bodies, self.kiai.level)
        for view, (drum, layout) in zip(self.views, placed, strict=True):
            view.draw_lane(painter, layout, drum.shown_ms)
            view.draw_footer(painter, layout, drum.source)
            drum.draw(painter, layout.drum)
        self._branch.draw_moving(painter, context.now_s)
        self.kiai.draw(painter, first.branch)
        self._draw_events(painter, first)
        if self.transport.is_counting:
            draw_title(painter, context, self.setup, first.branch)
            if self.drum.source == "air":
                hint = context.words("booth.how_to_pause")
                draw_phrase(painter, hint, *first.footer.centre, BODY, SHELL)
        self.transport.draw(painter, *first.target, SHELL)

    def leave(self) -> None:
        self._mixer.stop(fade_ms=150)

    def _layout(self, player: int) -> PlayLayout:
        return PlayLayout.of(self.context.area, player, self.setup.players)

    def _draw_events(self, painter: Painter, first: PlayLayout) -> None:
        """They are in the sky, where they hide nothing that is needed."""
        sky = first.branch
        if self.setup.players == 1:
            self.views[0].events.draw(painter, *sky.at(0.25, 0.47))
            self._events.draw(painter, *sky.at(0.72, 0.47))
            return
        self._events.draw(painter, *sky.centre)
        for player, view in enumerate(self.views):
            view.events.draw(painter, *sky.at(0.18 + 0.64 * player, 0.52))

    def _leave_round(self, *, is_finished: bool = False) -> None:
        setup = self.setup
        if setup.back_to:
            self.context.go(setup.back_to, resumed=True)
        elif is_finished or setup.work:
            # A visitor's own chart is handed to them on the results, even if they stop early.
            self.context.go("results", rounds=self.rounds, branch=self._branch)
        elif setup.is_visitors:
            self.context.go("jams")
        else:
            self.context.go("songs", song=setup.song)
