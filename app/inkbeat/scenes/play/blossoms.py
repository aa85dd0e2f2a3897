"""Blossoms of ink: red for don, blue for kat and gold for the rest."""

import numpy as np
from PIL import Image

from inkbeat.canvas.render.paper import ink_on, sheet_colour
from inkbeat.chart.notes import Kind
from inkbeat.ink import GOLD, Rgb
from inkbeat.scenes.taiko.notes import kept_picture
from inkbeat.scenes.taiko.sprites import SpritePaper, laid
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme, mix

_INKS = (9, 9, 8, 7, 0, 0, 1, 2)
_SHADES = 4
_SORTS = len(_INKS) + 1
_CELL_PX = 96


def sort_of(kind: Kind, shade: int) -> int:
    """Return which blossom a note becomes. Any number will do as its `shade`."""
    return _SHADES * kind.is_kat + shade % _SHADES if kind.is_hit else len(_INKS)


def draw_blossom(
    painter: Painter, atlas: Texture, sort: int, place: complex, size: float, angle: float
) -> None:
    uv = (sort / _SORTS, 0, (sort + 1) / _SORTS, 1)
    painter.image(atlas, Box.around(place.real, place.imag, size), uv=uv, angle=angle)


def blossom_atlas(painter: Painter, theme: Theme) -> Texture:
    def make() -> Image.Image:
        atlas = Image.new("RGBA", (_SORTS * _CELL_PX, _CELL_PX))
        for sort, colour in enumerate([*(ink_on(theme.name, ink) for ink in _INKS), GOLD]):
            atlas.paste(_blossom(sort, colour, theme), (sort * _CELL_PX, 0))
        return atlas

    return kept_picture(painter, ("blossoms", theme.name), make)


def _blossom(sort: int, colour: Rgb, theme: Theme) -> Image.Image:
    """Five dabs of a wet brush, darker where they overlap. Kat's are slim, round an open middle."""
    paper, chance = (
        SpritePaper.cut(_CELL_PX, _CELL_PX, 1.0, seed=20 + sort),
        np.random.default_rng(sort),
    )
    is_kat = sort // _SHADES == 1
    reach, bearing = paper.reach, np.arctan2(paper.y, paper.x)
    washes, whole = [], np.zeros_like(reach)
    for angle in np.arange(5) * 2 * np.pi / 5 + chance.normal(0, 0.05, 5):
        along = reach * np.cos(bearing - angle) - chance.uniform(0.5, 0.55)
        aside = reach * np.sin(bearing - angle) * (1.45 if is_kat else 1.05)
        inside = 0.41 - np.sqrt(along**2 + aside**2) + 0.012 * paper.fibre
        strength = chance.uniform(0.42, 0.62)
        washes.append(
            (paper.ink(inside, strength) + paper.cover(inside) * 0.3 * (1 - reach), colour)
        )
        whole = np.maximum(whole, paper.cover(inside))
    heart = sheet_colour(theme.name) if is_kat else mix(GOLD, (1, 1, 1), 0.35)
    washes.append((paper.cover((0.24 if is_kat else 0.11) - reach), heart))
    if not is_kat:
        pollen = np.hypot(reach - 0.27, 0.27 * ((bearing * 8 / np.pi) % 2 - 1) * np.pi / 8)
        washes.append((paper.cover(0.042 - pollen), heart))
    return laid(washes, np.maximum(0.94 * whole, paper.cover(0.25 - reach)), theme.name)
