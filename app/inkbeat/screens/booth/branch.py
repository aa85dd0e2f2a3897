"""The painting that a round makes: a bare branch with a bud for each note, which a hit opens."""

import math
import zlib
from collections.abc import Sequence

import numpy as np

from inkbeat.chart.notes import Note
from inkbeat.ink import Rgb
from inkbeat.scalars import clamp
from inkbeat.screens.booth.blossoms import draw_blossoms, sort_of
from inkbeat.screens.booth.limbs import Limbs, grow
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.drawing.picture import Picture
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import Theme, mix

_FLIGHT_S = 0.55
_OPENING_S = 0.3
_BRISTLES = 5
_MOST_MOVING = 24


class Branch:
    """It is painted once and kept, so a frame costs the same however many buds have opened."""

    def __init__(self, name: str, notes: Sequence[Note]) -> None:
        """`name` decides the shape, so each song has its own."""
        self._seed = zlib.crc32(name.encode())
        chance = np.random.default_rng(self._seed)
        shades = chance.integers(0, 4, len(notes)).tolist()
        kinds = [note.kind for note in notes]
        self._sorts = np.array(list(map(sort_of, kinds, shades)), np.intp)
        large = np.array([kind.is_big or not kind.is_hit for kind in kinds], bool)
        self._scales = chance.uniform(0.82, 1.12, len(notes)) * np.where(large, 1.35, 1.0)
        self._angles = chance.uniform(0, math.tau, len(notes))
        self.openness = np.zeros(len(notes))
        """From 0 for a bud to 1 for a full blossom."""
        self._due_s = np.full(len(notes), -math.inf)
        self._flies = np.zeros(len(notes), bool)
        self._unpainted: list[int] = []
        self._painted_as: object = None

    def open(self, place: int, openness: float, now_s: float, *, flies: bool = True) -> None:
        """Send a note's ink to its bud, or just open the bud at that time."""
        if not self.openness[place]:
            self.openness[place], self._flies[place] = openness, flies
            self._due_s[place] = now_s + _FLIGHT_S * flies
            self._unpainted.append(place)

    def open_all(self, now_s: float, within_s: float) -> None:
        """Let it bloom from left to right."""
        for place in range(count := len(self.openness)):
            self.open(place, 1.0, now_s + within_s * place / count, flies=False)

    def draw(
        self, painter: Painter, theme: Theme, box: Box, now_s: float, ground: Rgb | None = None
    ) -> None:
        """Paint it over all that is in `box`, on the theme's ground unless another is given."""
        area = Box(0, 0, box.width, box.height)
        look = (area, painter.scale, theme, ground)
        fresh = self._take_opened(now_s)
        if look != self._painted_as:
            self._painted_as = look
            self._paint_wood(painter, theme, area, ground or theme.ground)
            is_painted = self.openness > 0
            is_painted[self._unpainted] = False
            fresh = is_painted.nonzero()[0]
        if len(fresh):
            with painter.onto(self._picture, area):
                places, sizes = self._buds[fresh], self._sizes(fresh)
                draw_blossoms(
                    painter, theme, self._sorts[fresh], places, sizes, self._angles[fresh]
                )
        painter.cover(self._picture, box)
        self._box = box

    def draw_moving(
        self, painter: Painter, theme: Theme, now_s: float, source: tuple[float, float] = (0, 0)
    ) -> None:
        """After `draw`, paint the blossoms that are opening or on their way from `source`."""
        if not self._unpainted:
            return
        moving = np.array(self._unpainted, np.intp)
        moving = moving[self._flies[moving] | (self._due_s[moving] <= now_s)]
        if not moving.size:
            return
        since_s = now_s - self._due_s[moving]
        flown = (1 - np.clip(-since_s / _FLIGHT_S, 0, 1) ** 2)[:, None]
        start, end = np.array(source), self._buds[moving] + self._box[:2]
        # They rise clear of the lane before they drift, so they never hide a coming note.
        over = np.array([source[0], self._box.centre[1]])
        places = (1 - flown) ** 2 * start + 2 * flown * (1 - flown) * over + flown**2 * end
        opened = np.clip(since_s / _OPENING_S, 0, 1)
        swell = np.where(self._flies[moving], 1.0, opened**0.5) + 0.3 * np.sin(np.pi * opened)
        sizes = (self._sizes(moving) * flown[:, 0] + 70 * (1 - flown[:, 0])) * swell
        angles = self._angles[moving] - 3 * (1 - flown[:, 0])
        draw_blossoms(painter, theme, self._sorts[moving], places, sizes, angles)

    def _take_opened(self, now_s: float) -> np.ndarray:
        """Return the blossoms that have come to rest since the last call."""
        waiting = np.array(self._unpainted, np.intp)
        if not waiting.size:
            return waiting
        due_s = self._due_s[waiting]
        is_open = due_s + _OPENING_S <= now_s
        # However many open at once, only the latest few are seen to move.
        is_open[(due_s <= now_s).nonzero()[0][:-_MOST_MOVING]] = True
        self._unpainted = waiting[~is_open].tolist()
        opened: np.ndarray = waiting[is_open]
        return opened

    def _sizes(self, places: np.ndarray) -> np.ndarray:
        sizes: np.ndarray = self._size * self._scales[places] * self.openness[places]
        return sizes

    def _paint_wood(self, painter: Painter, theme: Theme, area: Box, ground: Rgb) -> None:
        limbs, count = grow(area.width, area.height, self._seed), len(self.openness)
        self._size = clamp(math.sqrt(0.5 * area.width * area.height / max(count, 1)), 22, 60)
        crowding = count * self._size / (len(limbs.x) * limbs.length)
        buds = limbs.buds(count, clamp(9 + 7 * crowding, 0, 60), self._seed)
        edge = 0.7 * self._size
        self._buds = np.clip(buds, edge, (area.width - edge, area.height - edge))
        size_px = (round(side * painter.scale) for side in area[2:])
        self._picture = Picture(*size_px)
        with painter.onto(self._picture, area, clear=ground):
            _brush(painter, limbs, mix(ground, theme.text, 0.95 if theme.name == "light" else 0.6))
            bud = 0.17 * self._size
            x, y = self._buds.T
            painter.many(x, y, bud, bud, mix(ground, theme.text, 0.3), radius=bud)


def _brush(painter: Painter, limbs: Limbs, colour: Rgb) -> None:
    """Paint wood as a dry brush does: a pale body, and bristles that each run out of ink."""
    chance, count = np.random.default_rng(0), len(limbs.x)
    x, y, angle, girth, length = limbs

    def wandering(mean: float, deviation: float, pieces: int) -> np.ndarray:
        steps = np.arange(count)
        return np.asarray(np.interp(steps / pieces, steps, chance.normal(mean, deviation, count)))

    girth = girth * wandering(1, 0.09, 3)
    body = mix(colour, (0.5, 0.47, 0.47), 0.55)
    painter.many(x, y, length + girth, girth, body, angle=angle, radius=girth)
    for across in np.linspace(-0.4, 0.4, _BRISTLES):
        wet = np.clip(wandering(0.45, 0.4, 6) + 1.4 * across**2 + 0.5 * across + 1.5 / girth, 0, 1)
        at_x, at_y = x - across * girth * np.sin(angle), y + across * girth * np.cos(angle)
        painter.many(at_x, at_y, length + 1, 0.26 * girth, colour, wet, angle=angle)
