"""Choosing what to edit: a blank chart, one of the song's, or earlier work. Also named styles."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from inkbeat.activities.editing.open_chart import EarlierDraft, OpenChart, blank_chart, workspace_of
from inkbeat.activities.editing.passes import BACKGROUND
from inkbeat.chart.model import Chart
from inkbeat.errors import InputError
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.layout import GAP, layout_of
from inkbeat.scenes.editor.subscene import EditorSubscene
from inkbeat.scenes.editor.wording import chart_name
from inkbeat.scenes.taiko.style_panel import StylePanel
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, LARGE, TARGET, mix
from inkbeat.ui.widgets.buttons import Button

_ACROSS = 3
_DAY_S = 20 * 3600


class _Card(NamedTuple):
    name: str
    title: str
    about: str
    action: Callable[[], None]


class OpenScene(EditorSubscene):
    def __init__(self, context: SceneContext, sitting: OpenChart) -> None:
        super().__init__(context)
        self._song, self._bench = sitting.song, workspace_of(context)
        self._styles = StylePanel(
            context,
            context.store,
            context.services.adaptation,
            on_load=partial(context.go, "editor", resumed=True),
        )
        self._reading = BACKGROUND.submit(self._read_charts)
        blank = blank_chart(sitting.song, sitting.document.frame.level)
        names = (context.words("editor.blank"), chart_name(blank, context.words))
        self._shelves = {
            "song": [_Card("blank", *names, partial(self._begin, blank))],
            "earlier": [self._earlier_card(*each) for each in enumerate(self._bench.earlier())],
        }
        self._pages = dict.fromkeys(self._shelves, 0)

    def on_key(self, key: KeyEvent) -> bool:
        return self._styles.is_open and self._styles.on_key(key)

    def update(self, elapsed_s: float) -> None:
        if len(cards := self._shelves["song"]) == 1 and self._reading.done():
            for number, chart in enumerate(self._reading.result()):
                about = self.context.words("editor.notes", notes=len(chart.notes))
                name = chart_name(chart, self.context.words)
                cards.append(_Card(f"chart_{number}", name, about, partial(self._begin, chart)))

    def buttons(self) -> list[Button]:
        if self._styles.is_open:
            return self._styles.buttons()
        head, words = layout_of(self.context.area).head, self.context.words
        box = head._replace(x=head.right - 2 * TARGET, width=2 * TARGET)
        style = Button(
            "styles", box, self._styles.open, words("styles.button"), icons.SPARK, ("S",), "S"
        )
        buttons = [self.back_button(), style]
        for shelf, cards in self._shelves.items():
            places = [
                box for row in self._box(shelf).rows(2, GAP) for box in row.columns(_ACROSS, GAP)
            ]
            if len(cards) > len(places):
                turn = partial(self._turn_page, shelf, len(places) - 1)
                more = Button(
                    f"more_{shelf}", places.pop(), turn, words("editor.others"), icons.RIGHT
                )
            else:
                more = None
            for card, place in zip(cards[self._pages[shelf] :], places, strict=False):
                buttons.append(
                    Button(card.name, place, card.action, face=partial(self._draw_card, card))
                )
            buttons += [more] if more else []
        return buttons

    def draw(self, painter: Painter) -> None:
        if self._styles.is_open:
            self._styles.draw(painter)
            return
        words = self.context.words
        self.draw_title(painter, words("editor.open"))
        for shelf, heading in (("song", self._song.title), ("earlier", words("editor.earlier"))):
            if self._shelves[shelf]:
                box, colour = self._box(shelf), self.context.theme.muted
                painter.text(
                    heading,
                    box.x + 8,
                    box.y - 40,
                    LARGE,
                    colour,
                    align="left",
                    max_width=box.width,
                )

    def _read_charts(self) -> tuple[Chart, ...]:
        try:
            return self._song.charts()
        except (InputError, OSError):
            return ()

    def _earlier_card(self, number: int, earlier: EarlierDraft) -> _Card:
        is_today = time.time() - earlier.saved_s < _DAY_S
        when = time.strftime("%H:%M" if is_today else "%Y-%m-%d", time.localtime(earlier.saved_s))
        about = f"{when} · {self.context.words('editor.notes', notes=earlier.label.notes)}"
        return _Card(
            f"earlier_{number}", earlier.label.title, about, partial(self._reopen, earlier)
        )

    def _begin(self, chart: Chart) -> None:
        self._bench.begin(self._song, chart)
        self.context.go("editor", resumed=True)

    def _reopen(self, earlier: EarlierDraft) -> None:
        if not self._bench.reopen(earlier.name):
            self.context.notify(self.context.words("editor.unreadable"))
        self.context.go("editor", resumed=True)

    def _turn_page(self, shelf: str, by: int) -> None:
        following = self._pages[shelf] + by
        self._pages[shelf] = following if following < len(self._shelves[shelf]) else 0

    def _box(self, shelf: str) -> Box:
        head = layout_of(self.context.area).head
        y = head.bottom + (262 if shelf == "song" else 690)
        return Box.around(head.centre[0], y, min(head.width, 1560), 2 * 160 + GAP)

    def _draw_card(self, card: _Card, painter: Painter, box: Box, hover: float) -> None:
        theme, (x, y), room = self.context.theme, box.centre, box.width - 10 * hover - 32
        painter.box(box, mix(theme.surface, theme.outline, 0.55 * hover), radius=CORNER)
        painter.text(card.title, x, y - 24, LARGE, theme.text, max_width=round(room))
        painter.text(card.about, x, y + 34, BODY, theme.muted, max_width=round(room))
