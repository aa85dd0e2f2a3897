"""The layout of the jam scene, and its heading."""

from inkbeat.scenes.jam.page import PlacedPage, RuledPage
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import in_one_line, second_of

_MAX_WIDTH = 1824
_OPENING_ROWS = 4
_CARD_ROWS = 16
_MAX_PITCH = 64
_LOWERED = 120
_GAP = 24


def content_box(area: Box) -> Box:
    """Return the middle of a picture that is wider or taller than usual, without its margins."""
    return Box.around(*area.centre, min(area.width - 2 * MARGIN, _MAX_WIDTH), 1080 - 2 * MARGIN)


def lowered(area: Box, share: float = 1.0) -> Box:
    """Return the area in which the opening lies in the middle, once the drum has gone."""
    return area._replace(y=area.y + _LOWERED * share)


def meter_box(area: Box) -> Box:
    return Box.around(area.centre[0], content_box(area).y + 144, 820, 92)


def page_box(area: Box) -> Box:
    inner = content_box(area)
    return Box(inner.x, inner.y + 222, inner.width, 452)


def place_opening(area: Box, page: RuledPage) -> PlacedPage:
    card, per_row = page_box(area), page.bars_per_row(_OPENING_ROWS)
    rows = page.rows(per_row)
    pitch = min((card.height - 36) / rows, 136)
    box = Box.around(card.centre[0] + 14, card.centre[1], card.width - 132, pitch * rows)
    return PlacedPage(page, card, box, per_row, pitch)


def drum_box(area: Box) -> Box:
    return PlayLayout.of(area).drum


def card_boxes(area: Box, count: int) -> list[Box]:
    inner = content_box(area)
    width = inner.width if count == 3 else min(inner.width, 680 * count)
    return Box(area.centre[0] - width / 2, inner.y + 142, width, 670).columns(count, _GAP)


def place_on_card(card: Box, page: RuledPage, longest: RuledPage) -> PlacedPage:
    """Every card is ruled alike, to suit the `longest` page, so that they can be compared."""
    box = Box(card.x + 44, card.y + 88, card.width - 72, card.height - 88 - 92)
    min_per_row = longest.bars_per_row(_CARD_ROWS)
    options = (
        PlacedPage(page, card, box, per_row, min(box.height / longest.rows(per_row), _MAX_PITCH))
        for per_row in (min_per_row, 2 * min_per_row)
    )
    return max(options, key=lambda option: option.note_size)


def button_boxes(area: Box, count: int) -> list[Box]:
    """Return a row of boxes, of which the last is the main one, and wider."""
    inner = content_box(area)
    row = Box(inner.x, inner.bottom - TARGET, inner.width, TARGET)
    main = row.columns(3 if count <= 5 else 5, _GAP)[-1]
    return [*row._replace(width=main.x - _GAP - row.x).columns(count - 1, _GAP / 2), main]


def draw_headings(
    painter: Painter, context: UiContext, text: str, alpha: float, about: str = "", lower: float = 0
) -> None:
    """Paint the heading, and the line `about` under it. As it sinks, no notice covers it."""
    inner, theme = content_box(lowered(context.area, lower)), context.theme
    x, width = inner.centre[0], inner.width
    uncovered = 1 - context.notice_alpha * (1 - lower)
    # Above the line `about`, a second language has no room for a line of its own.
    heading, size = (in_one_line(text), LARGE) if about and second_of(text) else (text, HEADING)
    draw_phrase(
        painter,
        heading,
        x,
        inner.y + 28,
        size,
        theme.text,
        alpha * uncovered,
        weight="Bold",
        max_width=width,
    )
    if about:
        draw_phrase(painter, about, x, inner.y + 98, BODY, theme.muted, alpha, max_width=width)
