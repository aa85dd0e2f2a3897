"""One song: how hard, and whether to jam, compose or play."""

from dataclasses import dataclass
from functools import partial

from inkbeat.activities.round.round import cut, library_take
from inkbeat.canvas.render.paper import ink_on
from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.ink import INKS
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.branch import PlumBranch
from inkbeat.scenes.play.lesson import after_lesson
from inkbeat.scenes.play.preview import SongPreview
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import WHITE, Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, MARGIN, TARGET, mix
from inkbeat.ui.widgets.buttons import Button

_LEVELS = tuple(Level)
_WIDTH = 1344
_GAP = 24
_STAGGER_S = 0.025
"""The page is made over its first frames, while it fades in, as it would not fit into one."""
_JAM_INK = INKS[8]
_WAYS = {"jam": icons.SPARK, "compose": icons.PEN, "play": icons.PLAY}


@dataclass
class _Liking:
    level: Level = Level.EASY


class SongScene(Scene):
    role = "chart"

    def __init__(self, context: SceneContext, song: Song) -> None:
        super().__init__(context)
        self.song = song
        self._liking = context.visit.state(_Liking)
        try:
            self.charts = song.charts()
        except (OSError, InputError):
            context.notify(context.words("booth.gone"))
            context.go("songs")
            return
        SongPreview.of(context).play(song)
        self._choose(_LEVELS.index(self._liking.level))

    def buttons(self) -> list[Button]:
        context, (x, y) = self.context, self.context.area.centre
        further = len(self.charts) > len(_LEVELS)
        boxes = Box.around(x, y + 76, _WIDTH, TARGET).columns(len(_LEVELS) + further, _GAP)
        levels = [
            Button(
                _LEVELS[place].value if place < len(_LEVELS) else "more",
                box,
                partial(self._choose, place) if place < len(_LEVELS) else self._choose_further,
                hotkeys=(str(place + 1),),
                face=partial(self._draw_level, place),
            )
            for place, box in enumerate(boxes)
        ]
        row, side = Box.around(x, y + 344, _WIDTH, 290), 360
        places = (
            Box.around(*row.centre, _WIDTH - 2 * (side + _GAP), row.height),
            row._replace(width=side),
            row._replace(x=row.right - side, width=side),
        )
        ways = [
            Button(
                way,
                box,
                partial(self._begin, way),
                face=partial(self._draw_way, way),
                accent=_JAM_INK if way == "jam" else None,
                default=way == "jam",
            )
            for way, box in zip(_WAYS, places, strict=True)
        ]
        back = partial(context.go, "songs", near=self.song)
        corner = Box(MARGIN, 32, TARGET, TARGET)
        return [
            *levels,
            ways[1],
            ways[0],
            ways[2],
            Button("back", corner, back, "", icons.BACK, ("ESCAPE",)),
        ]

    def draw(self, painter: Painter) -> None:
        context, theme, (x, y) = self.context, self.context.theme, self.context.area.centre
        if self.age_s > _STAGGER_S:
            self._branch.draw(
                painter, theme, Box(0, y - 350, context.area.width, 320), context.now_s
            )
            self._branch.draw_moving(painter, theme, context.now_s)
        width = context.area.width - 2 * (MARGIN + TARGET + _GAP)
        size = HEADING if text_width(self.song.title[:80], HEADING) <= width else LARGE
        painter.text(
            self.song.title, x, 84, size, theme.text, 1 - context.notice_alpha, max_width=width
        )
        about = [self.song.artist[:40], *self._best]
        painter.text("  ·  ".join(filter(None, about)), x, 152, BODY, theme.muted, max_width=width)

    def _choose(self, place: int) -> None:
        context, chart = self.context, self.charts[place]
        self.place, self._liking.level = place, chart.level
        board = "" if place < len(_LEVELS) else f"{chart.level.value}:{place}:{chart.name}"
        self.setup = setup = library_take(self.song, chart, context.config.play, board)
        self._branch = PlumBranch(self.song.id, cut(chart, setup.span).notes)
        self._branch.open_all(context.now_s, 0.7)
        best = context.store.scores.best_of_day(self.song.id, setup.board or "", limit=1)
        self._best = [context.words("booth.to_beat", points=score.points) for score in best]

    def _choose_further(self) -> None:
        is_among_them = len(_LEVELS) <= self.place < len(self.charts) - 1
        self._choose(self.place + 1 if is_among_them else len(_LEVELS))

    def _begin(self, way: str) -> None:
        context, level = self.context, self.setup.chart.level
        SongPreview.of(context).stop()
        if way == "jam":
            after_lesson(context, "jam", song=self.song, level=level)
        elif way == "compose":
            context.go("editor", song=self.song, level=level)
        else:
            context.go("play", setup=self.setup)

    def _draw_level(self, place: int, painter: Painter, box: Box, hover: float) -> None:
        theme, words, (x, y) = self.context.theme, self.context.words, box.centre
        is_chosen = place == min(self.place, len(_LEVELS))
        ground = theme.text if is_chosen else mix(theme.surface, theme.outline, 0.55 * hover)
        colour = theme.background if is_chosen else theme.text
        painter.box(box, ground, radius=CORNER)
        write = partial(painter.text, x=x, max_width=box.width - 24)
        if place < len(_LEVELS):
            write(words(f"booth.{_LEVELS[place].value}"), y=y - 22, size=LARGE, colour=colour)
            # One drop for the easiest and four for the hardest, for those who cannot read yet.
            for drop in range(place + 1):
                painter.circle(x + 34 * (drop - place / 2), y + 34, 12, INKS[3 * drop])
            return
        further = len(self.charts) - place
        name = self.setup.chart.name if is_chosen else words("booth.more")
        about = f"{self.place - place + 1} / {further}" if is_chosen else f"+ {further}"
        write(name, y=y - 22, size=LARGE, colour=colour)
        write(about, y=y + 32, size=BODY, colour=mix(ground, colour, 0.7))

    def _draw_way(self, way: str, painter: Painter, box: Box, hover: float) -> None:
        context, theme, (x, y) = self.context, self.context.theme, box.centre
        if way == "jam":
            ground, colour = mix(_JAM_INK, ink_on("dark", 9), hover), WHITE
        else:
            ground, colour = mix(theme.surface, theme.outline, 0.55 * hover), theme.text
        painter.box(box, ground, radius=CORNER)
        painter.icon(_WAYS[way], x, y - 86, 60, colour)
        size = HEADING if way == "jam" else LARGE
        painter.text(context.words(f"booth.{way}"), x, y - 8, size, colour)
        if self.age_s < _STAGGER_S * (2 + list(_WAYS).index(way)):
            return
        about = Box.around(x, y + 80, box.width - 10 * hover - 40, 90)
        text = context.words(f"booth.{way}_about")
        painter.paragraph(text, about, BODY, colour if way == "jam" else theme.muted)
