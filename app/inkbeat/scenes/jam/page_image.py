"""Drawing a page on its card, with the notes that no longer move cached in a texture."""

import math

from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.ink import Rgb, mix
from inkbeat.scenes.jam.page import PlacedPage
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import CORNER, Theme

_PADDING = 4


class PageImage:
    """A page cached in a texture, since software GL cannot paint hundreds of notes each frame."""

    def __init__(self) -> None:
        self._texture: Texture | None = None
        self._key: object = None
        self._cached = 0

    def draw(
        self, painter: Painter, theme: Theme, page: PlacedPage, notes: NoteTable | None, cached: int
    ) -> None:
        """Paint the ruled card with the first `cached` notes. It may move at no cost."""
        pixels = [round(side * painter.scale) for side in page.card.grown(_PADDING)]
        area = Box(*(side / painter.scale for side in pixels))
        texture = self._texture
        if not texture or [texture.width_px, texture.height_px] != pixels[2:]:
            self._texture = texture = Texture(*pixels[2:])
        key = (texture, theme, page.ruled.span, page.bars_per_row)
        if key != self._key or cached < self._cached:
            self._key, self._cached = key, 0
            with painter.onto(texture, area, clear=theme.background):
                draw_card_face(painter, theme, page.card)
                page.draw_ruling(painter, theme)
        if notes and cached > self._cached:
            with painter.onto(texture, area):
                page.draw_notes(painter, theme, notes, slice(self._cached, cached))
            self._cached = cached
        painter.cover(texture, area)


def draw_card_face(painter: Painter, theme: Theme, box: Box, alpha: float = 1.0) -> None:
    """Paint a blank card. It fades by colour, since blending so many pixels is slow."""
    painter.box(box, mix(theme.background, sheet_colour(theme.name), alpha), radius=CORNER)
    draw_rim(painter, box, 1.5, mix(theme.background, theme.outline, 0.62 * alpha))


def draw_rim(painter: Painter, box: Box, width: float, colour: Rgb) -> None:
    """Outline a card, touching no pixel of its inside."""
    outer, inner = box.grown(width / 2), box.grown(-CORNER)
    x = (inner.centre[0], inner.centre[0], box.x, box.right)
    y = (box.y, box.bottom, inner.centre[1], inner.centre[1])
    widths = (inner.width, inner.width, width, width)
    painter.many(x, y, widths, (width, width, inner.height, inner.height), colour)
    corners = (
        (inner.right, inner.y),
        (inner.right, inner.bottom),
        (inner.x, inner.bottom),
        inner[:2],
    )
    for quarter, corner in enumerate(corners):
        radius, angle = inner.x - outer.x, quarter * math.pi / 2
        painter.arc(*corner, radius, 0.25, colour, stroke=width, angle=angle)
