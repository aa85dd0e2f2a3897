"""How the editor's buttons look."""

from inkbeat.chart.notes import Kind
from inkbeat.screens import icons
from inkbeat.screens.buttons import Button, draw_button
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.editor import symbols
from inkbeat.screens.geometry import Box
from inkbeat.screens.taiko.notes import CODES, draw_note, draw_notes
from inkbeat.screens.theme import BODY, CORNER, Theme, mix

ICONS = {
    "back": icons.BACK,
    "open": symbols.OPEN,
    "test": icons.DRUM,
    "export": icons.CHECK,
    "earlier": icons.LEFT,
    "later": icons.RIGHT,
    "erase": symbols.ERASE,
    "undo": icons.UNDO,
    "redo": icons.REDO,
    "pass": icons.SPARK,
    "write_here": icons.SPARK,
    "cancel": icons.CROSS,
    "shorter": symbols.SHORTER,
    "longer": symbols.LONGER,
    "reject": icons.CROSS,
    "fewer": icons.MINUS,
    "more": icons.PLUS,
    "again": icons.AGAIN,
    "keep": icons.CHECK,
    "close": icons.CHECK,
    "select": symbols.SELECT,
    "kiai": symbols.KIAI,
    "flip": symbols.FLIP,
    "size": symbols.SIZE,
    "copy": symbols.COPY,
    "paste": symbols.PASTE,
    "zoom_out": symbols.ZOOM_OUT,
    "zoom_in": symbols.ZOOM_IN,
    "metronome": symbols.METRONOME,
    "tempo": symbols.TEMPO,
    "faults": symbols.FAULTS,
    "help": symbols.HELP,
}
NOTE_TOOLS = {kind.value: kind for kind in Kind}
_SEEN = 0.02


def hovered(theme: Theme, button: Button, painter: Painter, box: Box, hover: float) -> None:
    """A button at rest is in the backdrop already."""
    if hover > _SEEN:
        painter.fill(button.box, theme.ground)
        draw_button(painter, theme, button, hover)


def large_tool(
    theme: Theme, button: Button, is_on: bool, painter: Painter, box: Box, hover: float
) -> None:
    x, y = box.centre
    painter.box(box, mix(theme.wash, theme.rule, 0.55 * hover), radius=CORNER)
    if is_on:
        painter.box(box, theme.text, radius=CORNER, stroke=5)
    if button.icon:
        painter.icon(button.icon, x, y - 21, 52, theme.text)
    else:
        draw_note(painter, theme, NOTE_TOOLS[button.name], x, y - 21, 50)
    painter.text(button.label, x, y + 38, BODY, theme.text, max_width=button.box.width - 8)


def small_tool(
    theme: Theme, button: Button, is_on: bool, painter: Painter, box: Box, hover: float
) -> None:
    (x, y), alpha = box.centre, 1.0 if button.enabled else 0.3
    if is_on or hover > _SEEN:
        painter.box(button.box, theme.rule, max(0.7 * hover, 0.5 * is_on), radius=16)
    if is_on:
        painter.box(button.box, theme.text, radius=16, stroke=3)
    if button.icon:
        painter.icon(button.icon, x, y, 38, theme.muted, alpha)
    elif button.label:
        painter.text(button.label, x, y, BODY, theme.muted, alpha, max_width=box.width)
    else:
        kind = NOTE_TOOLS[button.name]
        tail = 0 if kind is Kind.SWELL else 9
        draw_notes(painter, theme, CODES[kind], x - tail, y, 28, end_x=x + tail)


def arrow(theme: Theme, name: str, is_held: bool, painter: Painter, box: Box, shown: float) -> None:
    if shown > _SEEN:
        shade = mix(theme.wash, theme.rule, 0.55 * is_held)
        painter.box(box, mix(theme.ground, shade, shown), radius=CORNER)
    painter.icon(ICONS[name], *box.centre, 64, theme.text if is_held else theme.muted)
