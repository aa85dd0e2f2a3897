"""The list of songs."""

import math
import random
from functools import partial

from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Mixer
from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.chart.notes import Kind, Note
from inkbeat.ink import mix
from inkbeat.kiosk.library import Song
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.branch import PlumBranch
from inkbeat.scenes.play.preview import SongPreview
from inkbeat.scenes.play.song_page import SongScene
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import shortened, wrapped
from inkbeat.ui.events import MouseEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import Button, back_button
from inkbeat.ui.widgets.heading import draw_heading

_COLUMNS, _ROWS = 3, 2
PER_PAGE = _COLUMNS * _ROWS
_GAP = 28
_PREVIEW_AFTER_S = 0.2
_INDEX_MARKS = 12


class SongsScene(Scene):
    """Pages of song cards, with a preview of the one under the pointer."""

    role = "chart"

    def __init__(
        self,
        context: SceneContext,
        songs: SongList,
        mixer: Mixer,
        song: Song | None = None,
        near: Song | None = None,
    ) -> None:
        """Open the page of `song`, or else the list, at the page that holds `near`."""
        super().__init__(context)
        self._list, self.songs = songs, songs.ready()
        self._preview = SongPreview.of(context.visit, mixer)
        if context.config.chart_study.enabled:
            context.go("study")
        elif song:
            context.go(SongScene, song=song)
        elif not self.songs:
            with_first_song(context, "songs", lambda first: {})
        ids = [each.id for each in self.songs]
        self.page = ids.index(near.id) // PER_PAGE if near and near.id in ids else 0
        self._branches: dict[str, PlumBranch] = {}
        self._named_id = ""
        self._pointed: tuple[Song | None, float] = (None, 0.0)

    @property
    def pages(self) -> int:
        return max(math.ceil(len(self.songs) / PER_PAGE), 1)

    @property
    def shown(self) -> list[Song]:
        return self.songs[self.page * PER_PAGE :][:PER_PAGE]

    def on_mouse(self, mouse: MouseEvent) -> None:
        if mouse.action == "wheel" and mouse.wheel:
            self._turn(-1 if mouse.wheel > 0 else 1)

    def update(self, elapsed_s: float) -> None:
        context = self.context
        self.songs = self._list.ready()
        if not self.songs:
            context.go("songs")
        self.page = min(self.page, self.pages - 1)
        self._fill_cards()
        under = (context.controls.at(x, y) for x, y in self._pointer_places())
        names = {context.controls.focus} if context.controls.focus else {b.name for b in under if b}
        song = next((song for song in self.shown if f"song:{song.id}" in names), None)
        if song != self._pointed[0]:
            self._pointed = song, context.now_s
        elif song and context.now_s - self._pointed[1] > _PREVIEW_AFTER_S:
            self._preview.play(song)

    def buttons(self) -> list[Button]:
        context = self.context
        cards = [
            Button(
                f"song:{song.id}",
                box,
                partial(context.go, SongScene, song=song),
                face=partial(self._draw_card, song, box),
                default=song is self.shown[0],
            )
            for song, box in zip(self.shown, self._cards(), strict=False)
        ]
        if self.pages > 1:
            row = self._index_row()
            before, after = row._replace(width=200), row._replace(x=row.right - 200, width=200)
            cards += [
                Button("previous", before, partial(self._turn, -1), "", icons.LEFT, ("PAGEUP",)),
                Button("next", after, partial(self._turn, 1), "", icons.RIGHT, ("PAGEDOWN",)),
            ]
        if self.pages > 3:
            cards.append(Button("index", self._index(), self._jump, face=self._draw_index))
        back = Box(MARGIN, 32, TARGET, TARGET)
        return [*cards, back_button(back, self._back)]

    def draw(self, painter: Painter) -> None:
        context, theme, x = self.context, self.context.theme, self.context.area.centre[0]
        draw_heading(painter, context, context.words("booth.pick"), x, 104)
        if self.pages > 1:
            count = f"{self.page + 1} / {self.pages}"
            painter.text(count, context.area.right - MARGIN, 104, BODY, theme.muted, align="right")

    def _back(self) -> None:
        self._preview.stop()
        self.context.leave_mode()

    def _cards(self) -> list[Box]:
        index = self._index_row()
        bottom = index.y - _GAP if self.pages > 1 else self.context.area.bottom - MARGIN
        grid = Box(index.x, 204, index.width, bottom - 204)
        cards, count = [], len(self.shown) if self.pages == 1 else PER_PAGE
        for number, row in enumerate(grid.rows(_ROWS, _GAP)):
            boxes = row.columns(_COLUMNS, _GAP)
            spare = _COLUMNS - clamp(count - number * _COLUMNS, 0, _COLUMNS)
            cards += [box._replace(x=box.x + spare * (box.width + _GAP) / 2) for box in boxes]
        return cards

    def _index_row(self) -> Box:
        area = self.context.area
        return Box.around(
            area.centre[0], area.bottom - 104, min(area.width - 2 * MARGIN, 1824), TARGET
        )

    def _index(self) -> Box:
        row = self._index_row()
        return Box.around(*row.centre, row.width - 2 * (200 + _GAP), TARGET)

    def _turn(self, pages: int) -> None:
        self.page = (self.page + pages) % self.pages

    def _pointer_places(self) -> list[tuple[float, float]]:
        return [self.context.area.at(each.x, each.y) for each in self.context.pointers]

    def _pointed_page(self) -> int | None:
        index = self._index()
        for x, y in self._pointer_places():
            if index.grown(20).contains(x, y):
                return round(clamp((x - index.x - 50) / (index.width - 100)) * (self.pages - 1))
        return None

    def _jump(self) -> None:
        """Go to the page under the pointer, or from the keys one index mark further on."""
        page = None if self.context.controls.focus == "index" else self._pointed_page()
        self._turn(math.ceil(self.pages / _INDEX_MARKS) if page is None else page - self.page)

    def _fill_cards(self) -> None:
        """Add one name or one branch a frame, since a whole page takes several frames' time.

        The painter's text budget does not cover measuring and wrapping the titles.
        """
        shown = self.shown
        self._branches = {
            song.id: self._branches[song.id] for song in shown if song.id in self._branches
        }
        song = next((song for song in shown if song.id not in self._branches), None)
        if not song or not self.age_s:
            return
        if song.id != self._named_id:
            self._named_id = song.id
        else:
            rng = random.Random(song.id)
            kat_share = rng.uniform(0.1, 0.9)
            notes = [Note(0, Kind.KAT if rng.random() < kat_share else Kind.DON) for _ in range(17)]
            self._branches[song.id] = branch = PlumBranch(song.id, notes)
            branch.open_all(self.context.now_s, 0.5)

    def _draw_card(self, song: Song, place: Box, painter: Painter, box: Box, hover: float) -> None:
        theme, background = self.context.theme, sheet_colour(self.context.theme.name)
        border = mix(mix(theme.surface, theme.outline, 0.5), theme.text, hover)
        painter.box(box.grown(2 + 2 * hover), border, radius=CORNER + 2)
        painter.box(box, background, radius=CORNER)
        if song is self.shown[-1]:
            self._draw_branches(painter)
        if song.id in self._branches or song.id == self._named_id:
            self._draw_name(painter, song, place)

    def _draw_name(self, painter: Painter, song: Song, place: Box) -> None:
        theme, x, width = self.context.theme, place.x + 30, place.width - 60
        draw_text = partial(painter.text, x=x, align="left", max_width=width)
        if len(wrapped(song.title[:80], LARGE, "Regular", width)) == 1:
            draw_text(song.title, y=place.bottom - 90, size=LARGE, colour=theme.text)
            tempo = round(song.timing.tempo_at(song.booth_cut.start_ms).bpm)
            about = [shortened(song.artist, BODY, "Regular", width - 170), f"{tempo} BPM"]
            text = "  ·  ".join(filter(None, about))
            draw_text(text, y=place.bottom - 40, size=BODY, colour=theme.muted)
        else:
            first, *rest = wrapped(song.title[:80], BODY, "Regular", width) or ("",)
            draw_text(first, y=place.bottom - 86, size=BODY, colour=theme.text)
            second = song.title.strip().removeprefix(first) if rest else song.artist
            draw_text(
                second, y=place.bottom - 42, size=BODY, colour=theme.text if rest else theme.muted
            )

    def _draw_branches(self, painter: Painter) -> None:
        """Draw them all after the last card: each texture copy waits for earlier drawing."""
        theme, now_s = self.context.theme, self.context.now_s
        places = zip(self.shown, self._cards(), strict=False)
        branches = [
            (self._branches[song.id], box) for song, box in places if song.id in self._branches
        ]
        for branch, place in branches:
            art = Box(place.x + 2, place.y + 14, place.width - 24, place.height - 132)
            branch.draw(painter, theme, art, now_s, sheet_colour(theme.name))
        for branch, _ in branches:
            branch.draw_moving(painter, theme, now_s)

    def _draw_index(self, painter: Painter, box: Box, hover: float) -> None:
        """A thumb index: the initials of the titles, from the first page to the last."""
        theme, index = self.context.theme, self._index()
        painter.box(box, mix(theme.surface, theme.outline, 0.3 * hover), radius=CORNER)
        y, last = index.centre[1], self.pages - 1

        def x_of(page: int) -> float:
            return index.x + 50 + (index.width - 100) * page / last

        painter.line((x_of(0), y + 34), (x_of(last), y + 34), 4, theme.outline)
        for page in {round(last * mark / _INDEX_MARKS) for mark in range(_INDEX_MARKS + 1)}:
            first = self.songs[page * PER_PAGE]
            initial = "•" if first.built_in else first.title.strip()[:1].upper()
            painter.text(initial, x_of(page), y - 18, BODY, theme.text)
        if (pointed := self._pointed_page()) is not None:
            painter.circle(x_of(pointed), y + 34, 13, theme.text, stroke=3)
        painter.circle(x_of(self.page), y + 34, 13, theme.text)
