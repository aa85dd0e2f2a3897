"""Where things lie during a jam."""

from functools import lru_cache

from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam.page import PageGeometry, RuledPage
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, MARGIN, TARGET

_WIDEST = 1824
_OPENING_ROWS = 4
_CARD_ROWS = 16
_WIDEST_PITCH = 64
_LOWERED = 120
_GAP = 24


def stage_box(area: Box) -> Box:
    """Return the middle of a picture that is wider or taller than usual, without its margins."""
    return Box.around(*area.centre, min(area.width - 2 * MARGIN, _WIDEST), 1080 - 2 * MARGIN)


def lowered(area: Box, share: float = 1.0) -> Box:
    """Return the area in which the opening lies in the middle, once the drum has gone."""
    return area._replace(y=area.y + _LOWERED * share)


def meter_box(area: Box) -> Box:
    return Box.around(area.centre[0], stage_box(area).y + 144, 820, 92)


def sheet_box(area: Box) -> Box:
    inner = stage_box(area)
    return Box(inner.x, inner.y + 222, inner.width, 468)


def opening_frame(area: Box, page: RuledPage) -> PageGeometry:
    sheet, per_row = sheet_box(area), page.bars_per_row(_OPENING_ROWS)
    pitch = min((sheet.height - 36) / page.rows(per_row), 136)
    box = Box.around(sheet.centre[0] + 14, sheet.centre[1], sheet.width - 132, 0)
    height = pitch * page.rows(per_row)
    return PageGeometry(box._replace(y=box.y - height / 2, height=height), per_row, pitch)


def drum_box(area: Box) -> Box:
    return Box.around(area.centre[0], stage_box(area).bottom - 108, 700, 260)


@lru_cache(maxsize=4)
def card_boxes(area: Box, count: int) -> list[Box]:
    inner = stage_box(area)
    width = inner.width if count == 3 else min(inner.width, 680 * count)
    return Box(area.centre[0] - width / 2, inner.y + 142, width, 670).columns(count, _GAP)


@lru_cache(maxsize=4)
def card_frame(card: Box, longest: RuledPage) -> PageGeometry:
    """Every card is ruled alike, to suit the `longest` page, so that they can be compared."""
    box = Box(card.x + 44, card.y + 88, card.width - 72, card.height - 88 - 92)
    fewest = longest.bars_per_row(_CARD_ROWS)
    frames = (
        PageGeometry(box, per_row, min(box.height / longest.rows(per_row), _WIDEST_PITCH))
        for per_row in (fewest, 2 * fewest)
    )
    return max(frames, key=lambda frame: frame.note_size)


def button_boxes(area: Box, count: int) -> list[Box]:
    """The last is the main one, and wider."""
    inner = stage_box(area)
    row = Box(inner.x, inner.bottom - TARGET, inner.width, TARGET)
    main = row.columns(3 if count <= 5 else 5, _GAP)[-1]
    return [*row._replace(width=main.x - _GAP - row.x).columns(count - 1, _GAP / 2), main]


def draw_heading(
    painter: Painter,
    context: SceneContext,
    text: str,
    alpha: float,
    about: str = "",
    lower: float = 0.0,
) -> None:
    inner, theme = stage_box(lowered(context.area, lower)), context.theme
    x, room = inner.centre[0], inner.width
    clear = 1 - context.notice_alpha * (1 - lower)
    painter.text(text, x, inner.y + 28, HEADING, theme.text, alpha * clear, max_width=room)
    # It follows a moment later, so that no frame has both lines' lettering to set.
    if about and alpha > 0.5:
        painter.text(about, x, inner.y + 98, BODY, theme.muted, 2 * alpha - 1, max_width=room)
