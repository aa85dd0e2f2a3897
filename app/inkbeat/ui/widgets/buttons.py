"""Buttons, which a resting hand, a click and a key all press, and how they are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from inkbeat.ink import Rgb, mix
from inkbeat.scalars import clamp
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.icons import BACK, CHECK, Icon
from inkbeat.ui.theme import BODY, CORNER, MARGIN, TARGET, Theme
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.words import second_of

BACK_BOX = Box(MARGIN, 32, TARGET, TARGET)
"""The place of Back on the booth's pages."""
_ICON = 52
_PADDING = 12


@dataclass(slots=True)
class Button:
    """One button as plain data, which a scene lists anew for each frame."""

    name: str
    """Identifies it from frame to frame, and to scripts and tests."""
    box: Box
    action: Callable[[], object]
    label: str = ""
    icon: Icon | None = None
    hotkeys: tuple[str, ...] = ()
    """Chords such as "ESCAPE" or "CTRL+Z"."""
    hint: str = ""
    """A tooltip that names the hotkey, shown to someone with a mouse."""
    accent: Rgb | None = None
    """Fills the main or the selected button."""
    default: bool = False
    """Whether Enter, Space or a drum's don presses it while no button has the focus."""
    enabled: bool = True
    dwell: bool = True
    """Whether a resting hand presses it. Such a button is at least `theme.TARGET` each way."""
    face: Callable[[Painter, Box, float], None] | None = None
    """Paints it instead of the usual look, given its box and its eased hover from 0 to 1."""
    shows_focus: bool = False
    """Whether that hover shows the keys' focus well enough, with no frame around it."""


def back_button(box: Box, action: Callable[[], object], label: str = "", **options: Any) -> Button:
    """Return the button that goes back a step. Escape presses it."""
    return Button("back", box, action, label, BACK, ("ESCAPE",), **options)


def done_button(context: UiContext, box: Box, action: Callable[[], object], *keys: str) -> Button:
    """Return the filled button that closes a scene. Escape presses it, and so do any `keys`."""
    label, hotkeys = context.words("stage.done"), ("ESCAPE", *keys)
    return Button("done", box, action, label, CHECK, hotkeys, accent=context.theme.text)


def draw_button(painter: Painter, theme: Theme, button: Button, hover: float) -> None:
    box = button.box.grown(5 * hover) if hover else button.box
    if button.face:
        button.face(painter, box, hover)
        return
    alpha = 1.0 if button.enabled else 0.3
    radius = min(CORNER, box.height / 4)
    if button.accent:
        painter.box(box, mix(button.accent, theme.text, 0.15 * hover), alpha, radius=radius)
        colour = theme.background if button.accent == theme.text else (1.0, 1.0, 1.0)
    else:
        painter.box(box, theme.hovered(hover), alpha, radius=radius)
        colour = theme.text
    x, y = box.centre
    width, height = button.box.width - 2 * _PADDING, button.box.height
    icon_size = min(_ICON, 0.5 * height)
    if not button.label:
        if button.icon:
            painter.icon(button.icon, x, y, icon_size, colour, alpha)
    elif _has_room_for_second(button):
        if button.icon:
            painter.icon(button.icon, x, y - 41, 40, colour, alpha)
        y += 22 * bool(button.icon)
        draw_phrase(painter, button.label, x, y, BODY, colour, alpha)
    elif not button.icon:
        painter.paragraph(button.label, Box.around(x, y, width, height), BODY, colour, alpha)
    elif width > 1.8 * height and (wide := text_width(button.label, BODY) + icon_size + 18) < width:
        painter.icon(button.icon, x - wide / 2 + icon_size / 2, y, icon_size, colour, alpha)
        painter.text(button.label, x + wide / 2, y, BODY, colour, alpha, align="right")
    else:
        painter.icon(button.icon, x, y - 21, icon_size, colour, alpha)
        painter.text(button.label, x, y + 38, BODY, colour, alpha, max_width=button.box.width - 4)


def _has_room_for_second(button: Button) -> bool:
    lines = button.label, second_of(button.label)
    return (
        bool(lines[1])
        and button.box.height >= (TARGET if button.icon else 2.5 * BODY)
        and all(text_width(line, BODY) < button.box.width - 4 for line in lines)
    )


def draw_hint(painter: Painter, theme: Theme, button: Button, alpha: float) -> None:
    width = text_width(button.hint, BODY) + 40
    x = clamp(button.box.centre[0], width / 2 + 8, painter.area.width - width / 2 - 8)
    y = button.box.y - 42 if button.box.y > 80 else button.box.bottom + 42
    painter.layer()
    painter.box(Box.around(x, y, width, 56), theme.text, alpha, radius=14)
    painter.text(button.hint, x, y, BODY, theme.background, alpha)
