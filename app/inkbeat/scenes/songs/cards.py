"""Pages of cards, which the list of songs and the list of visitors' charts share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Mixer
from inkbeat.ink import Rgb
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.scores import Score
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.stamps import CROWN, STAR, preload_stamps
from inkbeat.scenes.songs.card_art import PATTERNS, card_art
from inkbeat.scenes.songs.preview import SongPreview
from inkbeat.scenes.taiko.colours import CHARCOAL, LEAF, SHELL, SUMI, VERMILION
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width, wrapped
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.events import MouseEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import BACK_BOX, Button

Item = TypeVar("Item")

_COLUMNS, _ROWS = 3, 2
PER_PAGE = _COLUMNS * _ROWS
GAP = 28
_PREVIEW_AFTER_S = 0.2
_CAPTION_HEIGHT = 132


@dataclass
class Card:
    """What one card shows. It fills in over some frames."""

    song: Song
    number: int
    """The song's place in the list of all songs."""
    lines: tuple[str, ...] = ()
    """The title: one large line, or two small ones."""
    about: str = ""
    stars: str = ""
    best: Score | None = None
    is_ready_for_art: bool = False
    art: Texture | None = None


class CardsScene(Scene, Generic[Item], ABC):
    """Six cards to a page, with a preview of the song of the one under the pointer."""

    role = "chart"
    items: Sequence[Item]
    wraps_titles = True
    """Whether a long title may take the place of the line about the card."""

    def __init__(self, context: SceneContext, store: Store, songs: SongList, mixer: Mixer) -> None:
        super().__init__(context)
        self.store, self.songs = store, songs
        self.page, self.preview = 0, SongPreview.of(context.visit, mixer)
        self.cards: list[Card] = []
        self._filled_for: Hashable = None
        self._filling: Iterator[None] = iter(())
        self._pointed: tuple[Song | None, float] = (None, 0.0)

    @classmethod
    def preload(cls, painter: Painter, context: SceneContext) -> None:
        preload_stamps(painter, CROWN, STAR, *PATTERNS)

    @property
    def pages(self) -> int:
        return max(math.ceil(len(self.items) / PER_PAGE), 1)

    @property
    def shown(self) -> Sequence[Item]:
        return self.items[self.page * PER_PAGE : (self.page + 1) * PER_PAGE]

    @abstractmethod
    def describe(self, item: Item) -> tuple[str, Song, Callable[[], object]]:
        """Return the name of an item's button, its song, and what choosing it does."""

    @abstractmethod
    def fill(self, item: Item, card: Card) -> Iterator[None]:
        """Read what else its card shows, yielding between steps of a millisecond or two."""

    def on_mouse(self, mouse: MouseEvent) -> None:
        if mouse.action == "wheel" and mouse.wheel:
            self.turn(-1 if mouse.wheel > 0 else 1)

    def update(self, elapsed_s: float) -> None:
        context, self.page = self.context, min(self.page, self.pages - 1)
        songs = {name: song for name, song, _ in map(self.describe, self.shown)}
        # Staff can correct a title, replace a cover or strike out initials while they are shown.
        looks = [(name, song.title, song.record.cover) for name, song in songs.items()]
        key = (context.area, self.store.works.staff_changes, *looks)
        if key != self._filled_for:
            numbers = {song.id: number for number, song in enumerate(self.songs.ready())}
            self.cards = [Card(song, numbers.get(song.id, 0)) for song in songs.values()]
            self._filled_for = key
            self._filling = self._fill_cards()
        elif self.age_s:
            next(self._filling, None)
        under = (context.controls.at(x, y) for x, y in self.pointer_places())
        names = [context.controls.focus] if context.controls.focus else [b.name for b in under if b]
        song = next((songs[name] for name in names if name in songs), None)
        if song != self._pointed[0]:
            self._pointed = song, context.now_s
        elif song and context.now_s - self._pointed[1] > _PREVIEW_AFTER_S:
            self.preview.play(song)

    def buttons(self) -> list[Button]:
        described = zip(map(self.describe, self.shown), self._boxes(), strict=False)
        buttons = [
            Button(
                name,
                box,
                choose,
                face=partial(_draw_frame, box),
                default=not number,
                shows_focus=True,
            )
            for number, ((name, _, choose), box) in enumerate(described)
        ]
        if self.pages > 1:
            row = self.index_row()
            before, after = row._replace(width=200), row._replace(x=row.right - 200, width=200)
            buttons += [
                Button("previous", before, partial(self.turn, -1), "", icons.LEFT, ("PAGEUP",)),
                Button("next", after, partial(self.turn, 1), "", icons.RIGHT, ("PAGEDOWN",)),
            ]
        return buttons

    def draw(self, painter: Painter) -> None:
        placed = list(zip(self.cards, self._boxes(), strict=False))
        arts = [(card, box._replace(height=box.height - _CAPTION_HEIGHT)) for card, box in placed]
        due = [(card, box) for card, box in arts if card.is_ready_for_art and not card.art]
        for card, box in due if painter.may_take_long else due[:1]:
            card.art = card_art(painter, card.song, card.number, box)
        # The copies come first, since each waits for earlier drawing.
        for card, box in arts:
            if card.art:
                painter.cover(card.art, box)
        for (card, box), (_, art) in zip(placed, arts, strict=True):
            if not card.art:
                painter.fill(art, CHARCOAL)
            caption = Box(box.x, art.bottom - 1, box.width, _CAPTION_HEIGHT + 1)
            ground = SUMI if self.context.theme.name == "light" else CHARCOAL
            painter.fill(caption, ground)
            _draw_labels(painter, card, art, caption, ground)
        if 1 < self.pages <= 3:
            count, colour = f"{self.page + 1} / {self.pages}", self.context.theme.muted
            painter.text(count, *self.index_row().centre, LARGE, colour)

    def turn(self, pages: int) -> None:
        self.page = (self.page + pages) % self.pages

    def index_row(self) -> Box:
        area = self.context.area
        width = min(area.width - 2 * MARGIN, 1824)
        return Box.around(area.centre[0], area.bottom - 104, width, TARGET)

    def corner_box(self) -> Box:
        """The place of a button opposite Back."""
        return Box(self.context.area.right - MARGIN - 360, BACK_BOX.y, 360, TARGET)

    def pointer_places(self) -> list[tuple[float, float]]:
        return [self.context.area.at(each.x, each.y) for each in self.context.pointers]

    def _boxes(self) -> list[Box]:
        index = self.index_row()
        bottom = index.y - GAP if self.pages > 1 else self.context.area.bottom - MARGIN
        grid = Box(index.x, 204, index.width, bottom - 204)
        grid = Box.around(*grid.centre, grid.width, min(grid.height, 1100))
        boxes, count = [], len(self.shown) if self.pages == 1 else PER_PAGE
        grid = grid._replace(y=grid.y + grid.height / 5 * (count <= _COLUMNS))
        for number, row in enumerate(grid.rows(_ROWS, GAP)):
            spare = _COLUMNS - clamp(count - number * _COLUMNS, 0, _COLUMNS)
            for box in row.columns(_COLUMNS, GAP):
                boxes.append(box._replace(x=box.x + spare * (box.width + GAP) / 2))
        return boxes

    def _fill_cards(self) -> Iterator[None]:
        """Take one small step a frame. The painter's text budget does not cover measuring."""
        for card, box in zip(self.cards, self._boxes(), strict=False):
            title, width = card.song.title[:80].strip(), box.width - 48
            if text_width(title, LARGE, "Bold") <= width or not self.wraps_titles:
                card.lines = (title,)
            else:
                first = wrapped(title, BODY, "Bold", width)[0]
                card.lines = (first, title.removeprefix(first))
            yield
            card.is_ready_for_art = True
            yield
        for item, card in zip(self.shown, self.cards, strict=True):
            yield from self.fill(item, card)


def _draw_labels(painter: Painter, card: Card, art: Box, caption: Box, ground: Rgb) -> None:
    write = partial(painter.text, x=caption.x + 24, align="left", max_width=caption.width - 48)
    title, rest = (*card.lines, "", "")[:2]
    size = BODY if card.lines[1:] else LARGE
    write(title, y=caption.y + 42, size=size, colour=SHELL, weight="Bold")
    if rest:
        write(rest, y=caption.y + 90, size=BODY, colour=SHELL, weight="Bold")
    else:
        write(card.about, y=caption.y + 96, size=BODY, colour=SHELL, alpha=0.75)
    if card.stars:
        slip = Box(art.x, art.y, text_width(card.stars, BODY, "Bold") + 84, 56)
        painter.fill(slip, ground)
        STAR.draw(painter, Box.around(slip.x + 34, slip.centre[1], 38), LEAF)
        write(card.stars, x=slip.x + 64, y=slip.centre[1], size=BODY, colour=SHELL, weight="Bold")
    if card.best:
        text = f"{card.best.initials} {card.best.points}".strip()
        width = text_width(text, BODY, "Bold") + 92
        slip = Box(art.right - width, art.bottom - 56, width, 56)
        painter.fill(slip, LEAF)
        CROWN.draw(painter, Box.around(slip.x + 38, slip.centre[1], 44), SUMI)
        write(text, x=slip.x + 72, y=slip.centre[1], size=BODY, colour=SUMI, weight="Bold")


def _draw_frame(place: Box, painter: Painter, box: Box, hover: float) -> None:
    if hover:
        painter.box(place.grown(12 * hover), VERMILION, stroke=12 * hover + 1)
