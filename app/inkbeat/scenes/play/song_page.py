"""The page of one song."""

from functools import partial

from inkbeat.activities.round.choice import LEVELS, ChartChoice
from inkbeat.activities.round.setup import trimmed
from inkbeat.audio.mixer import Mixer
from inkbeat.canvas.render.paper import ink_on
from inkbeat.errors import InputError
from inkbeat.ink import INKS, mix
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.branch import PlumBranch
from inkbeat.scenes.play.lesson import after_lesson
from inkbeat.scenes.play.preview import SongPreview
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import WHITE, Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import Button, back_button
from inkbeat.ui.widgets.heading import draw_heading

_WIDTH = 1344
_GAP = 24
_BRANCH_AFTER_S = 0.025
"""The branch is drawn a frame after the rest, since both would not fit into one."""
_JAM_INK = INKS[8]
_ACTION_ICONS = {"jam": icons.SPARK, "compose": icons.PEN, "play": icons.PLAY}


class SongScene(Scene):
    """Offers a song's difficulties, and whether to jam, compose or play."""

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
        self._select(self._choice.index)

    def buttons(self) -> list[Button]:
        context, (x, y) = self.context, self.context.area.centre
        count = len(LEVELS) + bool(self._choice.extra_count)
        levels = [
            Button(
                LEVELS[index].value if index < len(LEVELS) else "more",
                box,
                partial(self._select, index) if index < len(LEVELS) else self._select_extra,
                hotkeys=(str(index + 1),),
                face=partial(self._draw_level, index),
            )
            for index, box in enumerate(Box.around(x, y + 76, _WIDTH, TARGET).columns(count, _GAP))
        ]
        row, side = Box.around(x, y + 344, _WIDTH, 290), 360
        boxes = {
            "compose": row._replace(width=side),
            "jam": Box.around(*row.centre, _WIDTH - 2 * (side + _GAP), row.height),
            "play": row._replace(x=row.right - side, width=side),
        }
        actions = [
            Button(
                action,
                box,
                partial(self._begin, action),
                face=partial(self._draw_action, action),
                accent=_JAM_INK if action == "jam" else None,
                default=action == "jam",
            )
            for action, box in boxes.items()
        ]
        to_list = partial(context.go, "songs", near=self.song)
        back = back_button(Box(MARGIN, 32, TARGET, TARGET), to_list)
        return [*levels, *actions, back]

    def draw(self, painter: Painter) -> None:
        context, theme, (x, y) = self.context, self.context.theme, self.context.area.centre
        if self.age_s > _BRANCH_AFTER_S:
            box = Box(0, y - 350, context.area.width, 320)
            self._branch.draw(painter, theme, box, context.now_s)
            self._branch.draw_moving(painter, theme, context.now_s)
        width = context.area.width - 2 * (MARGIN + TARGET + _GAP)
        size = HEADING if text_width(self.song.title[:80], HEADING) <= width else LARGE
        draw_heading(painter, context, self.song.title, x, 84, size, max_width=width)
        about = [self.song.artist[:40], *self._best]
        painter.text("  ·  ".join(filter(None, about)), x, 152, BODY, theme.muted, max_width=width)

    def _select(self, index: int) -> None:
        context = self.context
        self._choice.select(index)
        self.setup = setup = self._choice.setup(context.config.play)
        self._branch = PlumBranch(self.song.id, trimmed(setup.chart, setup.span).notes)
        self._branch.open_all(context.now_s, 0.7)
        best = setup.best_scores(self._scores)[:1]
        self._best = [context.words("booth.to_beat", points=score.points) for score in best]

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
            context.go("play", setup=self.setup)

    def _draw_level(self, index: int, painter: Painter, box: Box, hover: float) -> None:
        theme, words, (x, y) = self.context.theme, self.context.words, box.centre
        is_chosen = index == min(self._choice.index, len(LEVELS))
        background = theme.text if is_chosen else theme.hovered(hover)
        colour = theme.background if is_chosen else theme.text
        painter.box(box, background, radius=CORNER)
        draw_text = partial(painter.text, x=x, max_width=box.width - 24)
        if index < len(LEVELS):
            draw_text(words(f"booth.{LEVELS[index].value}"), y=y - 22, size=LARGE, colour=colour)
            # One drop for the easiest and four for the hardest, for those who cannot read yet.
            for drop in range(index + 1):
                painter.circle(x + 34 * (drop - index / 2), y + 34, 12, INKS[3 * drop])
            return
        extras = self._choice.extra_count
        name = self.setup.chart.name if is_chosen else words("booth.more")
        about = f"{self._choice.index - index + 1} / {extras}" if is_chosen else f"+ {extras}"
        draw_text(name, y=y - 22, size=LARGE, colour=colour)
        draw_text(about, y=y + 32, size=BODY, colour=mix(background, colour, 0.7))

    def _draw_action(self, action: str, painter: Painter, box: Box, hover: float) -> None:
        context, theme, (x, y) = self.context, self.context.theme, box.centre
        if action == "jam":
            background, colour = mix(_JAM_INK, ink_on("dark", 9), hover), WHITE
        else:
            background, colour = theme.hovered(hover), theme.text
        painter.box(box, background, radius=CORNER)
        painter.icon(_ACTION_ICONS[action], x, y - 86, 60, colour)
        size = HEADING if action == "jam" else LARGE
        painter.text(context.words(f"booth.{action}"), x, y - 8, size, colour)
        about = Box.around(x, y + 80, box.width - 10 * hover - 40, 90)
        text = context.words(f"booth.{action}_about")
        painter.paragraph(text, about, BODY, colour if action == "jam" else theme.muted)
