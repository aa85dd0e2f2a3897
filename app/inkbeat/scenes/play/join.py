"""The scene in which each of two players strikes their drum, to find out which is whose."""

import math
from dataclasses import replace
from functools import partial

from inkbeat.activities.round.lesson import is_lesson_due
from inkbeat.activities.round.players import PLAYERS, PadOwners
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.audio.mixer import Mixer
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.backdrop import draw_backdrop
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.play.lesson import LessonScene
from inkbeat.scenes.play.player_view import NUMBER_SIZE
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.scenery.stamps import BLOT
from inkbeat.scenes.taiko.colours import CHARCOAL, LEAF, PLAYER_COLOURS, SHELL
from inkbeat.scenes.taiko.drum import DrumInput
from inkbeat.scenes.taiko.drum_set import DrumSet
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import HEADING, LARGE
from inkbeat.ui.widgets.buttons import BACK_BOX, Button, back_button
from inkbeat.ui.widgets.phrases import draw_phrase

_READY_S = 1.2


def begin_round(context: SceneContext, setup: RoundSetup, players: int) -> None:
    """Open the round. Two players have the lesson first, so that they join with what they know."""
    if players == 1:
        context.go("play", setup=setup)
        return
    join = partial(context.go, JoinScene, setup=replace(setup, players=players))
    if is_lesson_due(context.config.play, context.visit):
        context.go(LessonScene, then=join)
    else:
        join()


class JoinScene(DrumInput, Scene):
    """Two drums. The round begins when both have been struck."""

    role = "chart"
    outlasts_turn = True
    drum: DrumSet

    def __init__(
        self, context: SceneContext, mixer: Mixer, records: Records, setup: RoundSetup
    ) -> None:
        super().__init__(context)
        context.visit.state(PadOwners).forget()
        self._setup, self.drum = setup, DrumSet(context, mixer, records, len(PLAYERS))
        self._branch = PlumBranch(setup.song.id, ())
        self._joined_s = [math.inf for _ in PLAYERS]

    def update(self, elapsed_s: float) -> None:
        now_s = self.context.now_s
        for player, strikes in enumerate(self.drum.update()):
            if strikes:
                self._joined_s[player] = min(self._joined_s[player], now_s)
        self.shows_cursor = self.drum.wants_cursor or bool(self.drum.hands)
        if now_s > max(self._joined_s) + _READY_S or not self.context.is_in_time:
            self.context.go("play", setup=self._setup)

    def buttons(self) -> list[Button]:
        go = self.context.go
        back = partial(go, "songs", song=self._setup.song)
        if self._setup.is_visitors:
            back = partial(go, "jams")
        return [back_button(BACK_BOX, back, dwell=not self.drum.is_drumming)]

    def draw(self, painter: Painter) -> None:
        context, words = self.context, self.context.words
        layouts = [PlayLayout.of(context.area, player, len(PLAYERS)) for player in PLAYERS]
        placed = list(zip(layouts, self.drum.drums, strict=True))
        bodies = (drum.body(painter, layout.drum) for layout, drum in placed)
        draw_backdrop(painter, context, layouts[0], self._branch, bodies)
        top = layouts[0].branch.bottom
        # A new pad goes to the first free place, so only that one is called on.
        called = next((each for each in PLAYERS if self._joined_s[each] == math.inf), None)
        for player, (layout, drum) in enumerate(placed):
            x, age_s = layout.drum.centre[0], context.now_s - self._joined_s[player]
            colour = PLAYER_COLOURS[player] if age_s >= 0 or player == called else CHARCOAL
            BLOT.draw(painter, Box.around(x, top + 200, 300 + 80 * ease_out(age_s / 0.2)), colour)
            painter.text(str(player + 1), x, top + 200, 2 * NUMBER_SIZE, SHELL, weight="Bold")
            if age_s >= 0:
                draw_phrase(
                    painter, words("booth.ready"), x, top + 450, HEADING, LEAF, weight="Bold"
                )
            elif player == called:
                draw_phrase(
                    painter, words("booth.join"), x, top + 450, HEADING, SHELL, weight="Bold"
                )
            else:
                draw_phrase(painter, words("booth.join_next"), x, top + 450, LARGE, SHELL)
            drum.draw(painter, layout.drum)
