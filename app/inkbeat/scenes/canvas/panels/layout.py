"""Where the sheet and its controls go, for any shape of picture."""

from typing import NamedTuple

from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import TARGET

BUTTON_WIDTH = 160
GUTTER = 56
"""Between the sheet and the buttons: a stroke that overshoots the grid lands here."""
_EDGE = 28


class CanvasLayout(NamedTuple):
    """The places of the sheet, buttons, palettes, strength marks and caption, in units."""

    sheet: Box
    buttons: list[Box]
    """Idea, undo, redo, clear and finish."""
    palette: Box
    palette_label: Box
    strengths: tuple[float, float]
    caption: Box


def layout_for(area: Box, scale: float, columns: int, rows: int) -> CanvasLayout:
    """Put the controls beside the sheet, or below it where that leaves a clearly larger sheet."""
    aspect = (columns + 1) / (rows + 1)
    beside, below = _beside(area, aspect), _below(area, aspect)
    best = below if below.sheet.width > 1.1 * beside.sheet.width else beside
    return best._replace(sheet=_fit_sheet(best.sheet, scale, columns, rows))


def _fit_sheet(bounds: Box, scale: float, columns: int, rows: int) -> Box:
    """Return the largest sheet in `bounds` whose panels lie on whole pixels (`scale` a unit)."""
    across, down = columns + 1, rows + 1
    panel_px = max(int(scale * min(bounds.width / across, bounds.height / down) + 1e-6), 1)
    box = Box.around(*bounds.centre, across * panel_px / scale, down * panel_px / scale)
    return box._replace(x=round(box.x * scale) / scale, y=round(box.y * scale) / scale)


def _beside(area: Box, aspect: float) -> CanvasLayout:
    left, right = 200, BUTTON_WIDTH + GUTTER + _EDGE
    sheet = Box(left, 48, area.width - left - right, area.height - 180).fit(aspect)
    buttons_x = sheet.right + GUTTER + BUTTON_WIDTH / 2
    buttons = Box.around(buttons_x, sheet.centre[1], BUTTON_WIDTH, 840)
    x, top = sheet.x - left / 2, sheet.centre[1] - 430
    return CanvasLayout(
        sheet,
        buttons.rows(5, (buttons.height - 5 * TARGET) / 4),
        palette=Box(x - 76, top + 104, 152, 660),
        palette_label=Box(x - 80, top, 160, 84),
        strengths=(x, top + 830),
        caption=Box(sheet.x, sheet.bottom + 16, sheet.width, 100),
    )


def _below(area: Box, aspect: float) -> CanvasLayout:
    top = area.height - TARGET - 20
    sheet = Box(_EDGE, 92, area.width - 2 * _EDGE, top - GUTTER + 12 - 92).fit(aspect)
    span = Box.around(area.centre[0], top + TARGET / 2, max(sheet.width, 1300), TARGET)
    buttons = Box(span.right - 5 * BUTTON_WIDTH, top, 5 * BUTTON_WIDTH, TARGET)
    width = buttons.x - span.x - 48
    return CanvasLayout(
        sheet,
        buttons.columns(5, 12),
        palette=Box(span.x, top + 28, width, TARGET - 20),
        palette_label=Box(span.x, top - 18, 220, 44),
        strengths=(span.x + width - 76, top + 4),
        caption=Box(span.x, sheet.y - 88, span.width, 84),
    )
