"""The paper under a page, and the notes that have dried on it."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkbeat.canvas.render.paper import sheet_colour
from inkbeat.ink import Rgb
from inkbeat.scenes.jam.page import Floats, PageGeometry, RuledPage
from inkbeat.scenes.taiko.notes import NoteTable, draw_notes
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import CORNER, Theme, mix

_BLEED = 4


class PageImage:
    """Keeps its picture, because software GL cannot paint hundreds of notes in every frame."""

    def __init__(self) -> None:
        self._picture: Texture | None = None
        self._look: object = None
        self._dried = 0

    def draw(
        self,
        painter: Painter,
        theme: Theme,
        box: Box,
        page: RuledPage,
        frame: PageGeometry,
        notes: NoteTable | None = None,
        dried: int = 0,
    ) -> None:
        """Paint the ruled paper with the first `dried` notes. It may move at no cost."""
        pixels = [round(side * painter.scale) for side in box.grown(_BLEED)]
        area = Box(*(side / painter.scale for side in pixels))
        picture = self._picture
        if not picture or [picture.width_px, picture.height_px] != pixels[2:]:
            self._picture = picture = Texture(*pixels[2:])
        look = (picture, theme, page.span, frame.bars_per_row)
        if look != self._look or dried < self._dried:
            self._look, self._dried = look, 0
            with painter.onto(picture, area, clear=theme.background):
                draw_paper(painter, theme, box)
                page.draw_ruling(painter, theme, frame)
        if notes and dried > self._dried:
            with painter.onto(picture, area):
                draw_written(painter, theme, page, frame, notes, slice(self._dried, dried))
            self._dried = dried
        painter.cover(picture, area)


def draw_paper(painter: Painter, theme: Theme, box: Box, shown: float = 1.0) -> None:
    """It fades by colour, since blending so many pixels is slow."""
    painter.box(box, mix(theme.background, sheet_colour(theme.name), shown), radius=CORNER)
    draw_rim(painter, box, 1.5, mix(theme.background, theme.outline, 0.62 * shown))


def draw_rim(painter: Painter, box: Box, width: float, colour: Rgb) -> None:
    """Outline a sheet, touching no pixel of its inside."""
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


def draw_written(
    painter: Painter,
    theme: Theme,
    page: RuledPage,
    frame: PageGeometry,
    notes: NoteTable,
    rows: slice,
    swell: ArrayLike = 0.0,
) -> None:
    """Paint some notes in their places, larger by the share `swell`."""
    if not (times_ms := notes.time_ms[rows]).size:
        return
    place = page.place(frame, times_ms)
    sizes = frame.note_size * (1 + np.asarray(swell))
    draw_loose(painter, theme, notes.code[rows], place, sizes, first=rows.start)


def draw_loose(
    painter: Painter,
    theme: Theme,
    codes: NDArray[np.intp],
    place: tuple[Floats, Floats],
    size: ArrayLike,
    *,
    alpha: float = 1.0,
    first: int = 0,
) -> None:
    """Paint notes anywhere, each over those before it. Their numbers vary their blots."""
    x, y = place
    sizes, seeds = np.full(x.shape, size), first + np.arange(len(x))
    backward = (column[::-1] for column in (codes, x, y, sizes))
    draw_notes(painter, theme, *backward, alpha=alpha, seeds=seeds[::-1])
