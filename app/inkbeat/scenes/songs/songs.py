"""The list of songs."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from inkbeat.activities.round.setup import library_setup
from inkbeat.activities.round.visitor_charts import charts_on_show
from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Mixer
from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.ink import mix
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.songs.cards import GAP, PER_PAGE, Card, CardsScene
from inkbeat.scenes.songs.song_page import SongScene
from inkbeat.scenes.songs.stars import stars_text
from inkbeat.scenes.taiko.colours import VERMILION
from inkbeat.scenes.taiko.waiting import with_first_song
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, TARGET
from inkbeat.ui.widgets.buttons import BACK_BOX, Button, back_button
from inkbeat.ui.widgets.heading import draw_heading

_INDEX_MARKS = 12


class SongsScene(CardsScene[Song]):
    """A card for each song, with its stars from Easy to Oni and the day's best score on it."""

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        songs: SongList,
        mixer: Mixer,
        song: Song | None = None,
        near: Song | None = None,
    ) -> None:
        """Open the page of `song`, or else the list, at the page that holds `near`."""
        super().__init__(context, store, songs, mixer)
        self.items = songs.ready()
        if context.config.chart_study.enabled:
            context.go("study")
        elif song:
            context.go(SongScene, song=song)
        elif not self.items:
            with_first_song(context, "songs", lambda first: {})
        ids = [each.id for each in self.items]
        self.page = ids.index(near.id) // PER_PAGE if near and near.id in ids else 0
        self._has_jams = bool(charts_on_show(store, context.config.works, songs.ready()))

    def describe(self, item: Song) -> tuple[str, Song, Callable[[], object]]:
        return f"song:{item.id}", item, partial(self.context.go, SongScene, song=item)

    def fill(self, item: Song, card: Card) -> Iterator[None]:
        tempo = round(item.timing.tempo_at(item.booth_cut.start_ms).bpm)
        card.about = "  ·  ".join(filter(None, (f"{tempo} BPM", item.artist[:60])))
        card.best = next(iter(self.store.scores.best_of_library_today(item.id, limit=1)), None)
        stars = []
        with suppress(OSError, InputError):
            for level in (Level.EASY, Level.ONI):
                yield
                setup = library_setup(item, item.chart(level), self.context.config.play)
                yield
                stars.append(stars_text(self.context, setup))
            card.stars = " – ".join(filter(None, stars))

    def update(self, elapsed_s: float) -> None:
        self.items = self.songs.ready()
        if not self.items:
            self.context.go("songs")
        super().update(elapsed_s)

    def buttons(self) -> list[Button]:
        context, buttons = self.context, super().buttons()
        if self.pages > 3:
            buttons.append(Button("index", self._index(), self._jump, face=self._draw_index))
        if self._has_jams:
            jams, label = partial(context.go, "jams"), context.words("booth.jams")
            box = self.corner_box()
            buttons.append(Button("jams", box, jams, label, icons.SPARK, accent=VERMILION))
        return [*buttons, back_button(BACK_BOX, self._back)]

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        context, x = self.context, self.context.area.centre[0]
        draw_heading(painter, context, context.words("booth.pick"), x, 104, weight="Bold")

    def _back(self) -> None:
        self.preview.stop()
        self.context.leave_mode()

    def _index(self) -> Box:
        row = self.index_row()
        return Box.around(*row.centre, row.width - 2 * (200 + GAP), TARGET)

    def _pointed_page(self) -> int | None:
        index = self._index()
        for x, y in self.pointer_places():
            if index.grown(20).contains(x, y):
                return round(clamp((x - index.x - 50) / (index.width - 100)) * (self.pages - 1))
        return None

    def _jump(self) -> None:
        """Go to the page under the pointer, or from the keys one index mark further on."""
        page = None if self.context.controls.focus == "index" else self._pointed_page()
        self.turn(math.ceil(self.pages / _INDEX_MARKS) if page is None else page - self.page)

    def _draw_index(self, painter: Painter, box: Box, hover: float) -> None:
        """A thumb index: the initials of the titles, from the first page to the last."""
        theme, index = self.context.theme, self._index()
        painter.box(box, mix(theme.surface, theme.outline, 0.3 * hover), radius=CORNER)
        y, last = index.centre[1], self.pages - 1

        def x_of(page: int) -> float:
            return index.x + 50 + (index.width - 100) * page / last

        painter.line((x_of(0), y + 34), (x_of(last), y + 34), 4, theme.outline)
        for page in {round(last * mark / _INDEX_MARKS) for mark in range(_INDEX_MARKS + 1)}:
            first = self.items[page * PER_PAGE]
            initial = "•" if first.built_in else first.title.strip()[:1].upper()
            painter.text(initial, x_of(page), y - 18, BODY, theme.text)
        if (pointed := self._pointed_page()) is not None:
            painter.circle(x_of(pointed), y + 34, 13, theme.text, stroke=3)
        painter.circle(x_of(self.page), y + 34, 13, VERMILION)
