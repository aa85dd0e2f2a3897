"""Drawing notes from a sprite atlas, hundreds at a time."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from inkbeat.chart.notes import Kind, Note
from inkbeat.ink import GOLD, mix
from inkbeat.scenes.taiko.sprites import SPRITE_SIDE, SpritePaper, note_sprite
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme

KIND_CODES = {kind: code for code, kind in enumerate(Kind)}
"""Kinds as numbers, for arrays."""
BIG = 1.45
"""The diameter of a big note, in small ones."""
_SIZES = np.array([BIG if kind.is_big else 1.25 if kind is Kind.SWELL else 1.0 for kind in Kind])
_VARIANTS = 3
_CELLS_PX = (40, 80, 160, 320)
_UV = np.array(
    [
        [(code, row, code + 1, row + 1) for row in range(_VARIANTS + 1)]
        for code in KIND_CODES.values()
    ]
) / ((len(Kind), _VARIANTS + 1) * 2)
"""Each kind's places in the atlas: its variants, and then the proposed one."""

_TEXTURES: WeakKeyDictionary[Painter, dict[Hashable, Texture]] = WeakKeyDictionary()


class NoteTable(NamedTuple):
    """Notes in time order, as arrays for drawing."""

    time_ms: NDArray[np.float64]
    last_ms: NDArray[np.float64]
    code: NDArray[np.intp]
    latest_ms: NDArray[np.float64]
    """The latest end of this note and those before it."""

    @classmethod
    def of(cls, notes: Sequence[Note]) -> "NoteTable":
        time_ms = np.array([note.time_ms for note in notes], float)
        last_ms = np.array([note.last_ms for note in notes], float)
        code = np.array([KIND_CODES[note.kind] for note in notes], np.intp)
        return cls(time_ms, last_ms, code, np.maximum.accumulate(last_ms))

    def between(self, start_ms: float, end_ms: float) -> slice:
        """Return the rows that hold every note which touches a stretch of time."""
        return slice(self.latest_ms.searchsorted(start_ms), self.time_ms.searchsorted(end_ms))


def cached_texture(painter: Painter, key: Hashable, make: Callable[[], Image.Image]) -> Texture:
    """Return a texture that is made once. Keys must come from a small, fixed set."""
    cache = _TEXTURES.setdefault(painter, {})
    if key not in cache:
        cache[key] = Texture.from_image(make())
    return cache[key]


def draw_notes(
    painter: Painter,
    theme: Theme,
    codes: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    size: ArrayLike,
    *,
    end_x: ArrayLike | None = None,
    alpha: ArrayLike = 1.0,
    proposed: ArrayLike = False,
    seeds: ArrayLike = 0,
) -> None:
    """Draw notes, each above those after it. `size` is the diameter of a small one.

    Other than `codes`, each argument is one value for all or one each. Rolls and swells reach to
    `end_x`. A `proposed` note is pale and dashed. `seeds`, such as the times, vary the blots.
    """
    code = np.array(codes, np.intp, ndmin=1)[::-1]
    if not code.size:
        return
    columns = np.empty((7, code.size))
    columns[0], columns[1], columns[2], columns[3] = x, y, size, x if end_x is None else end_x
    columns[4], columns[5], columns[6] = alpha, proposed, seeds
    xs, ys, sizes, ends, alphas, pale, seed = columns[:, ::-1]
    diameters = sizes * _SIZES[code]
    for index in ((code >= KIND_CODES[Kind.ROLL]) & (ends != xs)).nonzero()[0]:
        share = 0.16 if code[index] == KIND_CODES[Kind.SWELL] else 0.8
        colour = mix(theme.background, GOLD, alphas[index] * (0.3 if pale[index] else 0.62))
        left, right = sorted((xs[index], ends[index]))
        half = share * diameters[index] / 2
        left, right = max(left, -2 * half), min(right, painter.area.width + 2 * half)
        if left < right:
            body = Box(left - half, ys[index] - half, right - left + 2 * half, 2 * half)
            painter.box(Box(body.x, body.y, 2 * half, 2 * half), colour, radius=half)
            painter.box(Box(right - half, body.y, 2 * half, 2 * half), colour, radius=half)
            painter.fill(Box(left, body.y, right - left, body.height), colour)
    atlas = note_atlas(painter, theme, float(sizes.max()))
    row = np.where(pale, _VARIANTS, seed.astype(np.int64) % 7 % _VARIANTS)
    side = SPRITE_SIDE * diameters
    painter.many(xs, ys, side, side, (1, 1, 1), alphas, texture=atlas, uv=_UV[code, row])


def draw_note(
    painter: Painter, theme: Theme, kind: Kind, x: float, y: float, size: float, alpha: float = 1.0
) -> None:
    """Draw one note's head. For a few notes this is quicker than `draw_notes`."""
    code, atlas = KIND_CODES[kind], note_atlas(painter, theme, size)
    box = Box.around(x, y, SPRITE_SIDE * size * float(_SIZES[code]))
    painter.image(atlas, box, alpha=alpha, uv=tuple(_UV[code, 0].tolist()))


def note_atlas(painter: Painter, theme: Theme, size: float) -> Texture:
    """Return the note sprites for a size. Making them takes some frames, so ask early."""
    wanted_px = 1.1 * SPRITE_SIDE * size * painter.scale
    cell_px = next((cell for cell in _CELLS_PX if cell >= wanted_px), _CELLS_PX[-1])
    cell_px = min(cell_px, 160) if painter.is_software else cell_px
    return cached_texture(painter, ("notes", theme.name, cell_px), lambda: _atlas(cell_px, theme))


def _atlas(cell_px: int, theme: Theme) -> Image.Image:
    atlas = Image.new("RGBA", (len(Kind) * cell_px, (_VARIANTS + 1) * cell_px))
    for row in range(_VARIANTS + 1):
        paper = SpritePaper.make(cell_px, cell_px, SPRITE_SIDE, seed=row)
        for kind, code in KIND_CODES.items():
            sprite = note_sprite(kind, paper, theme.name, proposed=row == _VARIANTS)
            atlas.paste(sprite, (code * cell_px, row * cell_px))
    return atlas
