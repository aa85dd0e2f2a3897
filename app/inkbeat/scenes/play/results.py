"""The results scene, shown after a round."""

from collections.abc import Callable
from functools import partial

from inkbeat.activities.round.round import Round
from inkbeat.activities.round.setup import default_setup
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.judging.tally import Grade
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.backdrop import draw_sky_and_ink
from inkbeat.scenes.play.board import draw_board
from inkbeat.scenes.play.histogram import TimingHistogram
from inkbeat.scenes.play.initials import InitialsScene
from inkbeat.scenes.play.labels import draw_title, percent
from inkbeat.scenes.play.seal import draw_seal, preload_seals
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.scenery.sky import paint_dry_edge
from inkbeat.scenes.taiko.colours import ASH, LEAF, PLAYER_COLOURS, SHELL
from inkbeat.scenes.taiko.drum_set import DrumSet
from inkbeat.scenes.taiko.guard import InputGuard
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent, MouseEvent
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, TARGET, TITLE
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.widgets.take_home import TakeHomeCode
from inkbeat.ui.words import in_one_line

_BUTTONS_AFTER_S = 2.0
_COUNT_UP_S = 1.0
_AFTER_TURN_S = 45.0
"""How long the results stay once the turn is over."""
_HOTKEYS = {"again": ("R",), "songs": ("ESCAPE",)}

_Choice = tuple[str, Callable[[], object], str, icons.Icon | None]


class ResultsScene(Scene):
    """Each player's grade and points, beside the score board or the chart's take-home code."""

    role = "chart"
    paints_every_pixel = True
    outlasts_turn = True

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        mixer: Mixer,
        records: Records,
        rounds: list[Round] | None = None,
        branch: PlumBranch | None = None,
    ) -> None:
        """Without rounds and their branch, show autoplay's round of the first song."""
        super().__init__(context)
        if rounds is None or branch is None:
            with_first_song(context, "results", partial(_autoplayed, context))
            return
        self.rounds, self.round, self._branch, setup = rounds, rounds[0], branch, rounds[0].setup
        self.best = setup.best_scores(store.scores)
        self.take_home = TakeHomeCode(context.config.take_home, setup.work)
        self.idle_factor = 3.0 if self.take_home else 1.5
        windows = self.round.judge.windows("air" if self.round.is_in_air else "keys")
        self._histogram = TimingHistogram(self.round.tally.errors_ms, windows)
        self._guard = InputGuard(context, setup.players)
        # They are never drawn or heard here: they only tell whether a hand is still drumming.
        self._drums = DrumSet(context, mixer, records, setup.players)
        for drum in self._drums.drums:
            drum.plays_sounds = False
        context.sound("finish")

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        preload_seals(painter)

    def on_key(self, key: KeyEvent) -> bool:
        return self._guard.on_key(key)

    def on_mouse(self, mouse: MouseEvent) -> None:
        self._guard.on_mouse(mouse)

    def update(self, elapsed_s: float) -> None:
        self._drums.update()
        self._guard.update(self.context.now_s, has_buttons=self.age_s > _BUTTONS_AFTER_S)
        self.outlasts_turn = min(self.age_s, -self.context.turn_left_s) < _AFTER_TURN_S

    def buttons(self) -> list[Button]:
        if self._guard.is_up:
            return []
        context, choices, is_still = self.context, self._choices(), not self._drums.is_drumming
        boxes = self._button_row().columns(len(choices), 24)
        buttons = [
            Button(name, box, action, context.words(label), icon, _HOTKEYS.get(name, ()))
            for (name, action, label, icon), box in zip(choices, boxes, strict=True)
        ]
        for button in buttons:
            button.dwell = is_still
            button.enabled = button.name != "correct" or not self.round.is_corrected
        buttons[0].default, buttons[0].accent = True, context.theme.text
        return buttons

    def draw(self, painter: Painter) -> None:
        context, area, (x, y) = self.context, self.context.area, self.context.area.centre
        sky, bottom = Box(0, y - 540, area.width, 220), y + 322
        paper = Box(0, bottom, area.width, area.bottom - bottom)
        painter.fill_ground(paper, context.theme.background)
        draw_sky_and_ink(painter, context, sky, self._branch, bottom)
        self._branch.draw_moving(painter, context.now_s)
        paint_dry_edge(painter, area, bottom - 4)
        width = self._button_row().width
        first, second, side = Box(x - width / 2, sky.bottom + 30, width, 580).columns(3, width / 24)
        self._draw_outcome(painter, first, 0)
        if self.rounds[1:]:
            self._draw_outcome(painter, second, 1)
        else:
            self._draw_details(painter, second)
        draw_title(painter, context, self.round.setup, sky, align="right")
        self._draw_side(painter, side)
        if self.age_s > _BUTTONS_AFTER_S + 0.5:
            self._guard.draw(painter, self._button_row())

    def _button_row(self) -> Box:
        area, (x, y) = self.context.area, self.context.area.centre
        return Box.around(x, y + 444, min(area.width - 2 * MARGIN, 1680), TARGET)

    def _choices(self) -> list[_Choice]:
        context, setup = self.context, self.round.setup
        choices: list[_Choice] = []
        on_board = {score.id for score in self.best}
        unsigned = [
            (player, played)
            for player, played in enumerate(self.rounds)
            if played.score and played.score.id in on_board and not played.score.initials
        ]
        if unsigned:
            back = partial(context.go, "results", rounds=self.rounds, branch=self._branch)
            sign = partial(context.go, InitialsScene, unsigned=unsigned, then=back)
            choices.append(("sign", sign, "booth.sign", icons.PEN))
        if context.turn_left_s <= 0:
            return [*choices, ("done", context.end_visit, "booth.next_turn", icons.CHECK)]
        again = partial(context.go, "play", setup=setup)
        choices.append(("again", again, "booth.again", icons.AGAIN))
        if setup.players == 1 and self.round.lateness.is_off_centre:
            label = "booth.corrected" if self.round.is_corrected else "booth.correct"
            correct = partial(self.round.correct_lateness, context.visit)
            choices.append(("correct", correct, label, None))
        choices.append(("songs", partial(context.go, "songs"), "booth.songs", icons.DRUM))
        return [*choices, ("done", context.end_visit, "stage.done", icons.CHECK)]

    def _draw_outcome(self, painter: Painter, box: Box, player: int) -> None:
        context, played, x = self.context, self.rounds[player], box.centre[0]
        is_duet, tally = len(self.rounds) > 1, played.tally
        colour = PLAYER_COLOURS[player] if is_duet else None
        draw_seal(painter, played, x, box.y + 190, self.age_s, colour)
        is_winner = is_duet and tally.points > self.rounds[1 - player].tally.points
        word = context.words("booth.winner" if is_winner else f"booth.{played.praise}")
        size = HEADING if len(word) < box.width / 34 else LARGE
        painter.text(word, x, box.y + 424, size, LEAF, weight="Bold", max_width=box.width + 50)
        points = str(round(tally.points * ease_out(self.age_s / _COUNT_UP_S)))
        size = TITLE if tally.points < 1e6 else HEADING
        painter.text(points, x, box.y + 524, size, SHELL, weight="Bold")

    def _draw_details(self, painter: Painter, box: Box) -> None:
        context, words, tally = self.context, self.context.words, self.round.tally
        accuracy = percent(context, tally.accuracy if tally.errors_ms else 0)
        self._draw_column_title(painter, words("booth.accuracy", percent=accuracy), box)
        counts = [tally.counts[grade] for grade in (Grade.GREAT, Grade.OK, Grade.MISS)]
        rows = zip(("great", "ok", "miss", "best_combo"), (*counts, tally.best_combo), strict=True)
        for number, (name, count) in enumerate(rows):
            y = box.y + 140 + 54 * number
            painter.text(words(f"booth.{name}"), box.x, y, BODY, ASH, align="left")
            painter.text(str(count), box.right, y, LARGE, SHELL, weight="Bold", align="right")
        if (lateness := self.round.lateness).is_off_centre:
            key = "booth.mostly_late" if lateness.median_ms > 0 else "booth.mostly_early"
            text = words(key, ms=round(abs(lateness.median_ms)))
            painter.text(text, box.x, box.y + 360, BODY, LEAF, align="left")
        grown = ease_out(self.age_s / _COUNT_UP_S)
        self._histogram.draw(painter, context, Box(box.x, box.y + 380, box.width, 190), grown)

    def _draw_side(self, painter: Painter, box: Box) -> None:
        words, setup = self.context.words, self.round.setup
        below = Box(box.x, box.y + 112, box.width, box.height - 132)
        if code := self.take_home.code:
            caption = Box(box.x, box.y + 20, box.width, 90)
            painter.paragraph(in_one_line(words(self.take_home.caption)), caption, BODY, SHELL)
            code.draw(painter, Box.around(*below.centre, 380))
        elif setup.leaderboard:
            title = "booth.best_ever" if setup.is_visitors else "booth.best"
            self._draw_column_title(painter, words(title), box)
            scores = (played.score for played in self.rounds)
            own = {score.id: PLAYER_COLOURS[player] for player, score in enumerate(scores) if score}
            draw_board(painter, below, self.best, own)

    def _draw_column_title(self, painter: Painter, text: str, box: Box) -> None:
        y, width = box.y + 64, box.width + 30
        draw_phrase(
            painter, text, box.x, y, LARGE, SHELL, weight="Bold", align="left", max_width=width
        )


def _autoplayed(context: SceneContext, song: Song) -> dict[str, object]:
    played = Round(default_setup(song, context.config.play), context.config.play)
    played.autoplay()
    branch = PlumBranch(song.id, played.chart.notes)
    branch.open_all(context.now_s, 0.7)
    return {"rounds": [played], "branch": branch}
