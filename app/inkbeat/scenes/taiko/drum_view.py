"""Drawing the drum, with a drumstick for each hand over it, and the ghost hand that shows how."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from inkbeat.chart.judging.strikes import Source
from inkbeat.chart.notes import Kind, hit_kind
from inkbeat.hands.drumming import RIM, DrumHand
from inkbeat.hands.settings import DrumSettings
from inkbeat.ink import GOLD, mix
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.taiko.lane import NOTE_THEME
from inkbeat.scenes.taiko.notes import cached_texture, draw_note
from inkbeat.scenes.taiko.sprites import SpritePaper, composite_washes, note_colour
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, LARGE
from inkbeat.ui.widgets.ghost_hand import GhostHand

SWING_MS = 330.0
"""How long the ghost hand takes to fall, or to rise."""
_ASPECT = 2.5
_CONTACT_HEIGHT = 0.22
"""The height of a hand whose stick touches the drum."""
_EXTENT = 1.03
"""The width of its picture, in widths of the drum."""
_HEAD = 0.76
"""The height of the drum's head, as a share of the whole. Its barrel shows below."""
_MARK_S = 0.3
_PICTURE_PX = (700, 280)
_ZONES = ((True, False), (False, False), (False, True), (True, True))
"""Kat or not and right or not, in the order of the keys."""
_KEY_SIGNS = {"LEFT": "←", "DOWN": "↓", "UP": "↑", "RIGHT": "→"}


def is_halved(source: Source, settings: DrumSettings) -> bool:
    """Whether left and right decide between kat and don, instead of rim and skin."""
    return source == "air" and settings.layout != "zones"


def zone_x(kat: bool, right: bool, source: Source, settings: DrumSettings) -> float:
    """Return the middle of a zone, from -1 at the drum's far left to 1."""
    if is_halved(source, settings):
        return -0.45 if kat != settings.mirrored else 0.45
    return (0.8 if kat else 0.27) * (1 if right else -1)


def place_on(box: Box, across: float, height: float = _CONTACT_HEIGHT) -> tuple[float, float]:
    """Return where a stick's head is, for a drum that fills `box`."""
    x = box.centre[0] + across * box.width / 2 / _EXTENT
    return x, box.y + box.height * (_HEAD / 2 - 0.8 * (height - _CONTACT_HEIGHT))


class DrumBody(NamedTuple):
    """The still part of a drum's picture, and its place."""

    texture: Texture
    box: Box
    uv: tuple[int, int, int, int]

    def draw(self, painter: Painter) -> None:
        painter.image(self.texture, self.box, uv=self.uv)


class DrumView:
    """The picture of the drum, with the marks of recent strikes and the names of its keys."""

    def __init__(self, keys: Sequence[str], settings: DrumSettings) -> None:
        self._keys, self._settings = [_KEY_SIGNS.get(key, key) for key in keys], settings
        self._box: Box | None = None
        self._struck_s = dict.fromkeys(_ZONES, -math.inf)
        self._ghost = GhostHand()

    def mark(self, kat: bool, right: bool, now_s: float) -> None:
        """Show a strike for a moment, as a note on its zone."""
        self._struck_s[kat, right] = now_s

    def skin(self, area: Box) -> tuple[float, float]:
        """Return the middle of the drum and half the width of its skin, as last drawn."""
        box = self._box or area.grown(-area.width / 4)
        return box.centre[0], RIM * box.width / 2 / _EXTENT

    def body(self, painter: Painter, box: Box, source: Source) -> DrumBody:
        halved = is_halved(source, self._settings)
        uv = (1, 0, 0, 1) if halved and self._settings.mirrored else (0, 0, 1, 1)
        return DrumBody(_drum_texture(painter, halved), box.fit(_ASPECT), uv)

    def draw(
        self,
        painter: Painter,
        context: SceneContext,
        box: Box,
        source: Source,
        hands: Sequence[DrumHand],
    ) -> None:
        """Draw the marks, the names of the keys and the sticks, over its `body`."""
        theme, settings = NOTE_THEME, self._settings
        self._box = box = box.fit(_ASPECT)
        size = 0.3 * box.height
        for (kat, right), key in zip(_ZONES, self._keys, strict=True):
            at, y = place_on(box, zone_x(kat, right, source, settings))
            age = min((context.now_s - self._struck_s[kat, right]) / _MARK_S, 1)
            if age < 1:
                kind = hit_kind(kat=kat, big=False)
                draw_note(painter, theme, kind, at, y, size, (1 - age) ** 0.7)
            if source == "keys":
                text_size = LARGE if len(key) == 1 and box.height > 190 else BODY
                painter.text(key, at, y, text_size, theme.text, age, weight="Bold")
        heads = [self._draw_stick(painter, box, hand) for hand in hands]
        for hand, head in zip(hands, heads, strict=True):
            draw_note(painter, theme, hit_kind(kat=hand.kat, big=False), *head, size)

    def draw_ghost(self, painter: Painter, across: float, away_ms: float, alpha: float) -> None:
        """After `draw`, draw the ghost hand over a place, `away_ms` before or after it strikes."""
        if self._box and alpha > 0.01:
            height = 0.7 * clamp(abs(away_ms) / SWING_MS) ** 0.7
            x, y = place_on(self._box, across, _CONTACT_HEIGHT + height)
            self._ghost.draw(painter, NOTE_THEME, x, y, self._box.height, alpha)

    @staticmethod
    def _draw_stick(painter: Painter, box: Box, hand: DrumHand) -> tuple[float, float]:
        """Draw a drumstick and its shadow. Return the place of its head, where a note is drawn."""
        size, (x, y) = 0.3 * box.height, place_on(box, hand.x)
        shadow = Box.around(x, y + 0.3 * size, size * (1 - 0.4 * hand.height), 0.24 * size)
        painter.box(shadow, NOTE_THEME.text, 0.22, radius=size, soft=12)
        head = place_on(box, hand.x, hand.height)
        lean = 1.0 if hand.side == "right" else -1.0
        grip = x + 1.5 * size * lean, head[1] + size * (1.9 * hand.height - 0.5)
        painter.line(head, grip, 0.26 * size, NOTE_THEME.background)
        painter.line(head, grip, 0.16 * size, NOTE_THEME.text)
        return head


def preload_drums(painter: Painter) -> None:
    for halved in (False, True):
        _drum_texture(painter, halved)


def _drum_texture(painter: Painter, halved: bool) -> Texture:
    return cached_texture(painter, ("drum", halved), lambda: _drum_image(halved))


def _drum_image(halved: bool) -> Image.Image:
    """A red skin in a blue rim, or half of each, on a barrel with brass tacks."""
    whole = SpritePaper.make(*_PICTURE_PX, _EXTENT, seed=5)
    down = (whole.y + 1 - _HEAD) / _HEAD
    paper = whole._replace(y=down, cloud=0.4 * whole.cloud - 0.4, fibre=0.4 * whole.fibre)
    head = 1 - paper.distance
    sunk = np.clip(down, 0, 2 / _HEAD - 2)
    barrel = 1 - paper._replace(x=paper.x * (1 + 0.04 * down.clip(0) ** 2), y=down - sunk).distance
    if halved:
        skin, rim = (np.minimum(head, side * _ASPECT * paper.x - 0.03) for side in (1, -1))
    else:
        skin = 0.8 - paper._replace(x=paper.x * 0.8 / RIM).distance
        rim = np.minimum(head, -skin - 0.04)
    tacks = np.zeros_like(head)
    for angle in np.linspace(-1.12, 1.12, 11):
        across, below = paper.x - 0.95 * math.sin(angle), down - math.cos(angle) - 0.33
        tacks += paper.coverage(0.052 - np.sqrt((across * _ASPECT / _HEAD) ** 2 + below**2))
    theme = NOTE_THEME
    wood = mix(theme.background, theme.text, 0.9)
    washes = [
        (0.92 * paper.ink(np.minimum(barrel, -head - 0.04), 0.8), wood),
        (paper.ink(skin, 0.62), note_colour(Kind.DON, theme.name)),
        (paper.ink(rim, 0.6), note_colour(Kind.KAT, theme.name)),
        (tacks, GOLD),
    ]
    return composite_washes(washes, paper.coverage(barrel), theme.name)
