"""The list of earlier visitors' charts, which anyone can try to beat."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from inkbeat.activities.round.visitor_charts import challenge_setup, charts_on_show
from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Mixer
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.works import DAY_S
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.join import begin_round
from inkbeat.scenes.songs.cards import Card, CardsScene
from inkbeat.scenes.songs.stars import stars_text
from inkbeat.scenes.taiko.colours import AZURE
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.widgets.buttons import BACK_BOX, Button, back_button
from inkbeat.ui.widgets.heading import draw_heading


class JamsScene(CardsScene[tuple[Work, Song]]):
    """A card for each chart that the wall's rules allow, with the score to beat."""

    wraps_titles = False  # Only the level and the time tell two charts of one song apart.

    def __init__(self, context: SceneContext, store: Store, songs: SongList, mixer: Mixer) -> None:
        super().__init__(context, store, songs, mixer)
        self._players = 1
        self._read_list()

    def describe(self, item: tuple[Work, Song]) -> tuple[str, Song, Callable[[], object]]:
        return f"jam:{item[0].id}", item[1], partial(self._begin, *item)

    def fill(self, item: tuple[Work, Song], card: Card) -> Iterator[None]:
        context, (work, song) = self.context, item
        setup = challenge_setup(self.store, work, song, context.config.play)
        yield
        if setup:
            form = "%H:%M" if time.time() - work.made_s < DAY_S / 2 else "%Y-%m-%d %H:%M"
            made = time.strftime(form, time.localtime(work.made_s))
            card.about = f"{context.words(f'booth.{setup.chart.level.value}')}  ·  {made}"
            card.best = next(iter(setup.best_scores(self.store.scores)), None)
            card.stars = stars_text(context, setup)
            yield

    def update(self, elapsed_s: float) -> None:
        if self._staff_changes != self.store.works.staff_changes:
            self._read_list()
        super().update(elapsed_s)

    def buttons(self) -> list[Button]:
        context, is_duet = self.context, self._players == 2
        label, icon = context.words("booth.duet"), icons.CHECK if is_duet else icons.PLUS
        accent = AZURE if is_duet else None
        duet = Button("duet", self.corner_box(), self._toggle_duet, label, icon, accent=accent)
        return [*super().buttons(), duet, back_button(BACK_BOX, partial(context.go, "songs"))]

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        context, x = self.context, self.context.area.centre[0]
        heading, width = context.words("booth.pick_jam"), 2 * (self.corner_box().x - x - 16)
        draw_heading(painter, context, heading, x, 104, weight="Bold", max_width=width)

    def _read_list(self) -> None:
        self._staff_changes = self.store.works.staff_changes
        self.items = charts_on_show(self.store, self.context.config.works, self.songs.ready())
        if not self.items:
            self.context.go("songs")

    def _toggle_duet(self) -> None:
        self._players = 3 - self._players

    def _begin(self, work: Work, song: Song) -> None:
        if setup := challenge_setup(self.store, work, song, self.context.config.play):
            self.preview.stop()
            begin_round(self.context, setup, self._players)
        else:
            self.context.notify(self.context.words("booth.jam_gone"))
