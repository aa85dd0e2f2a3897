"""The page of one song."""

from functools import partial

from inkbeat.activities.round.choice import LEVELS, ChartChoice
from inkbeat.activities.round.setup import library_setup, trimmed
from inkbeat.audio.mixer import Mixer
from inkbeat.errors import InputError
from inkbeat.ink import Rgb
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.join import begin_round
from inkbeat.scenes.play.lesson import after_lesson
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.scenery.stamps import STAR
from inkbeat.scenes.songs.preview import SongPreview
from inkbeat.scenes.songs.stars import stars_text
from inkbeat.scenes.taiko.colours import AZURE, CHARCOAL, JADE, LEAF, SHELL, SUMI, VERMILION
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import BACK_BOX, Button, back_button
from inkbeat.ui.widgets.heading import draw_heading
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import second_of

_MAX_WIDTH = 1680
_GAP = 20
_STARS_AFTER_S = 0.06
_TWO_DRUMS = icons.Icon(
    tuple(icons.curve(x, 0, 0.46) for x in (-0.6, 0.6)),
    tuple(icons.curve(x, 0, 0.14) for x in (-0.6, 0.6)),
)
_ACTIONS = {
    "compose": (icons.PEN, CHARCOAL),
    "jam": (icons.SPARK, VERMILION),
    "play": (icons.PLAY, JADE),
    "duet": (_TWO_DRUMS, AZURE),
}


class SongScene(Scene):
    """Offers a song's difficulties, and whether to jam, compose, or play alone or as two."""

    role = "chart"

    def __init__(self, context: SceneContext, store: Store, mixer: Mixer, song: Song) -> None:
        super().__init__(context)
        self.song, self._scores = song, store.scores
        try:
            self._choice = ChartChoice(song, context.visit)
        except (OSError, InputError):
            context.notify(context.words("booth.gone"))
            context.go("songs")
            return
        self._preview = SongPreview.of(context.visit, mixer)
        self._preview.play(song)
        self._stars: dict[int, str] = {}
        self._select(self._choice.index)

    def update(self, elapsed_s: float) -> None:
        """Rate one level a frame, once the branch is drawn."""
        if self.age_s > _STARS_AFTER_S and (index := len(self._stars)) < len(LEVELS):
            setup = library_setup(self.song, self._choice.charts[index], self.context.config.play)
            self._stars[index] = stars_text(self.context, setup)

    def buttons(self) -> list[Button]:
        context, (x, y) = self.context, self.context.area.centre
        width = min(context.area.width - 2 * MARGIN, _MAX_WIDTH)
        count = len(LEVELS) + bool(self._choice.extra_count)
        levels = [
            Button(
                LEVELS[index].value if index < len(LEVELS) else "more",
                box,
                partial(self._select, index) if index < len(LEVELS) else self._select_extra,
                hotkeys=(str(index + 1),),
                face=partial(self._draw_level, index),
                shows_focus=True,
            )
            for index, box in enumerate(Box.around(x, y + 96, width, TARGET).columns(count, _GAP))
        ]
        boxes = Box.around(x, y + 348, width, 320).columns(len(_ACTIONS), _GAP)
        actions = [
            Button(
                action,
                box,
                partial(self._begin, action),
                face=partial(self._draw_action, action),
                default=action == "jam",
                shows_focus=True,
            )
            for action, box in zip(_ACTIONS, boxes, strict=True)
        ]
        to_list = partial(context.go, "songs", near=self.song)
        back = back_button(BACK_BOX, to_list)
        return [*levels, *actions, back]

    def draw(self, painter: Painter) -> None:
        context, theme, (x, y) = self.context, self.context.theme, self.context.area.centre
        sky = Box(0, y - 344, context.area.width, 340)
        self._branch.draw(painter, theme, sky, context.now_s)
        self._branch.draw_moving(painter, context.now_s)
        painter.fill_ground(
            Box(0, sky.bottom - 2, sky.width, context.area.bottom - sky.bottom + 2), SUMI
        )
        width = context.area.width - 2 * (MARGIN + TARGET + _GAP)
        size = HEADING if text_width(self.song.title[:80], HEADING, "Bold") <= width else LARGE
        draw_heading(painter, context, self.song.title, x, 84, size, weight="Bold", max_width=width)
        about = [self.song.artist[:40], *self._best]
        painter.text("  ·  ".join(filter(None, about)), x, 152, BODY, theme.muted, max_width=width)

    def _select(self, index: int) -> None:
        context = self.context
        self._choice.select(index)
        self.setup = setup = self._choice.setup(context.config.play)
        self._branch = PlumBranch(self.song.id, trimmed(setup.chart, setup.span).notes)
        self._branch.open_all(context.now_s, 0.7)
        best = setup.best_scores(self._scores)[:1]
        self._best = [
            context.words("booth.to_beat", points=f"{score.initials} {score.points}".strip())
            for score in best
        ]

    def _select_extra(self) -> None:
        self._select(self._choice.next_extra())

    def _begin(self, action: str) -> None:
        context, level = self.context, self.setup.chart.level
        self._preview.stop()
        if action == "jam":
            after_lesson(context, "jam", song=self.song, level=level)
        elif action == "compose":
            context.go("editor", song=self.song, level=level)
        else:
            begin_round(context, self.setup, 2 if action == "duet" else 1)

    def _draw_level(self, index: int, painter: Painter, box: Box, hover: float) -> None:
        words, (x, y) = self.context.words, box.centre
        is_chosen = index == min(self._choice.index, len(LEVELS))
        colour = SUMI if is_chosen else SHELL
        _draw_tile(painter, box, LEAF if is_chosen else CHARCOAL, hover)
        draw_text = partial(painter.text, x=x, colour=colour, max_width=box.width - 24)
        if index < len(LEVELS):
            draw_text(words(f"booth.{LEVELS[index].value}"), y=y - 26, size=LARGE, weight="Bold")
            if stars := self._stars.get(index):
                STAR.draw(painter, Box.around(x - 30, y + 34, 40), SUMI if is_chosen else LEAF)
                draw_text(stars, x=x + 22, y=y + 34, size=BODY, weight="Bold")
            return
        extras = self._choice.extra_count
        name = self.setup.chart.name if is_chosen else words("booth.more")
        about = f"{self._choice.index - index + 1} / {extras}" if is_chosen else f"+ {extras}"
        draw_text(name, y=y - 26, size=LARGE, weight="Bold")
        draw_text(about, y=y + 34, size=BODY)

    def _draw_action(self, action: str, painter: Painter, box: Box, hover: float) -> None:
        words, (x, y), (icon, colour) = self.context.words, box.centre, _ACTIONS[action]
        _draw_tile(painter, box, colour, hover)
        painter.icon(icon, x, y - 104, 64, SHELL)
        size = HEADING if action in ("jam", "play") else LARGE
        name = words(f"booth.{action}")
        size = LARGE if second_of(name) else size
        draw_phrase(painter, name, x, y - 22, size, SHELL, weight="Bold", max_width=box.width - 12)
        about = Box.around(x, y + 84, box.width - 10 * hover - 32, 130)
        painter.paragraph(words(f"booth.{action}_about"), about, BODY, SHELL)


def _draw_tile(painter: Painter, box: Box, colour: Rgb, hover: float) -> None:
    if hover:
        painter.fill(box.grown(7 * hover), SHELL)
    painter.fill(box, colour)
