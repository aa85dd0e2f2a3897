"""What is drawn at a pen in the brush style: its water, its loaded tip and its proposals."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageOps

from inkbeat.activities.painting.hand_pen import WATER_S, HandPen
from inkbeat.activities.painting.ink_layout import InkLayout, slot_at
from inkbeat.activities.painting.ink_pens import InkPen
from inkbeat.canvas.palettes import shown_colour
from inkbeat.canvas.strokes import BrushStroke
from inkbeat.ink import Rgb, mix, to_bytes
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.ink_marks import CIRCLE, DROPS
from inkbeat.ui.drawing.painter import WHITE, Painter
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import Theme
from inkbeat.ui.widgets.overlays import draw_way_back

DROP_SIZE = 130
SHEEN_MS = 1100
OPEN_S = 0.22
_WATER = (0.42, 0.6, 0.74)


def draw_drop(
    painter: Painter, theme: Theme, place: complex, size: float, colour: Rgb, alpha: float = 1.0
) -> None:
    """Paint a drop of ink on a patch of bare paper, so that it reads over any painting."""
    texture = _drop_texture(painter, colour, theme.background)
    painter.image(texture, Box.around(place.real, place.imag, size), alpha=alpha)


@lru_cache(maxsize=40)
def _drop_texture(painter: Painter, colour: Rgb, paper: Rgb) -> Texture:
    """With its colour baked in, a drop takes software GL's quick way of drawing."""
    ink, patch = _drop_masks(round(100 * sum(colour)) % len(DROPS))
    image = Image.new("RGB", ink.size, to_bytes(paper))
    image.paste(to_bytes(colour), mask=ink)
    image.putalpha(patch)
    return Texture.from_image(image)


@cache
def _drop_masks(shape: int) -> tuple[Image.Image, Image.Image]:
    whole = DROPS[shape].image()
    ink = ImageOps.crop(whole, (whole.width - DROP_SIZE) // 2)
    across = np.linspace(-1, 1, DROP_SIZE)
    patch = 235 * np.clip(6 * (1 - np.hypot(across, across[:, None])), 0, 1)
    return ink, Image.fromarray(np.where(np.asarray(ink) > 150, 255, patch).astype(np.uint8))


def _draw_sheen(painter: Painter, stroke: BrushStroke, age_ms: float) -> None:
    """Paint the light that glints on the wet part of a stroke, which began `age_ms` ago."""
    wet = np.array([point for point in stroke.points[-150:] if point.time_ms > age_ms - SHEEN_MS])
    if len(wet) > 1:
        times_ms, x, y, radius, _, water = (wet[1:] + wet[:-1]).T / 2
        step = np.diff(wet[:, 1] + 1j * wet[:, 2])
        # The side of the line that faces the light, at the top left, shines most.
        side = 1j * step / np.maximum(np.abs(step), 1e-6)
        facing = (side * (-0.6 + 0.8j)).real
        at = x + 1j * y + 0.55 * radius * side * facing
        alpha = 0.55 * water * facing**2 * (1 - (age_ms - times_ms) / SHEEN_MS)
        for width in (0.42, 0.16):
            size = np.abs(step) + 0.8, width * radius
            painter.many(at.real, at.imag, *size, WHITE, alpha, angle=np.angle(step))


def colours_width(colours: Sequence[tuple[str, float]], height: float) -> float:
    """Return the width of the row that `draw_colours` paints."""
    return sum(0.8 * _colour_size(share, height) for _, share in colours)


def _colour_size(share: float, height: float) -> float:
    return height * (0.55 + 0.9 * share**0.5)


def draw_colours(
    painter: Painter, theme: Theme, colours: Sequence[tuple[str, float]], box: Box, alpha: float
) -> None:
    """Paint a visitor's own palette as a row of drops, each as large as its share."""
    x, y = box.centre[0] - colours_width(colours, box.height) / 2, box.centre[1]
    for number, (colour, share) in enumerate(colours):
        size = _colour_size(share, box.height)
        place = Box.around(x + 0.4 * size, y, size)
        DROPS[number % len(DROPS)].draw(painter, place, shown_colour(colour, theme.name), alpha)
        x += 0.8 * size


def draw_palette(
    painter: Painter,
    theme: Theme,
    layout: InkLayout,
    swatches: Iterable[tuple[Rgb, float]],
    chosen: Collection[int | None],
    shown: float,
) -> None:
    """Paint the ten inks, each with its share of the taste. Liked ones grow, chosen get a ring."""
    for ink, (colour, share) in enumerate(swatches):
        place, alpha = layout.swatch(ink), clamp(1.5 * shown)
        size = (0.45 + 0.55 * shown**3) * (52 + 110 * share**0.5)
        draw_drop(painter, theme, place, size, colour, alpha)
        if ink in chosen:
            CIRCLE.draw(painter, Box.around(place.real, place.imag, 1.1 * size), theme.text, alpha)


def draw_ink_pen(
    painter: Painter, theme: Theme, pen: InkPen, colours: Sequence[Rgb], now_s: float
) -> None:
    """`colours` are the ten inks as this theme shows them."""
    x, y, colour = pen.place.real, pen.place.imag, colours[pen.brush.ink]
    if isinstance(pen, HandPen) and len(pen.water) > 1:
        _draw_water(painter, theme, pen, now_s)
    if pen.builder and not painter.is_software:
        _draw_sheen(painter, pen.builder.stroke, 1000 * (now_s - pen.builder.start_s))
    _draw_ring(painter, theme, pen, colours, now_s)
    if not isinstance(pen, HandPen):
        if not pen.builder:
            draw_drop(painter, theme, pen.place, 44, colour)
        return
    if pen.loaded_at and not pen.builder:
        swell = ease_out((now_s - pen.loaded_at.time_s) / OPEN_S)
        draw_drop(painter, theme, pen.place, 44 + 56 * swell, colour)
    elif pen.builder:
        painter.circle(x, y, 13, theme.background, 0.9, stroke=5)
    else:
        painter.circle(x, y, 25, theme.background, 0.8)
        painter.circle(x, y, 21, theme.muted, stroke=4)
        painter.circle(x, y, 7 + 12 * clamp(pen.progress), colour)
    # Every corner is a short rest, so the ring that counts it waits until it is a real one.
    if (shown := clamp((pen.progress - 0.3) / 0.7)) > 0:
        painter.arc(x, y, 50, shown, theme.background, 0.85, stroke=13)
        painter.arc(x, y, 47, shown, theme.text, 0.75, stroke=6)
    if pen.pointer.edge > 0:
        draw_way_back(painter, theme, pen.pointer)


def _draw_ring(
    painter: Painter, theme: Theme, pen: InkPen, colours: Sequence[Rgb], now_s: float
) -> None:
    if not pen.ring or now_s < pen.ring_s:
        return
    opened, under = ease_out((now_s - pen.ring_s) / OPEN_S), slot_at(pen.ring, pen.place)
    for slot, place in pen.ring.items():
        size = DROP_SIZE * opened * (1.2 if slot == under else 1)
        at = place + (pen.place - place) * 0.5 * (1 - opened)
        draw_drop(painter, theme, at, size, colours[pen.brush.offer[slot]])


def _draw_water(painter: Painter, theme: Theme, pen: HandPen, now_s: float) -> None:
    """Paint the trace as beads of water that shrink as they dry."""
    times_s, xs, ys, _ = np.transpose(pen.water)
    along = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
    at = np.linspace(0, along[-1], min(int(along[-1] / 9) + 2, 90))
    wet = np.clip(1 - (now_s - np.interp(at, along, times_s)) / WATER_S, 0, 1)
    size, colour = 8 + 26 * wet, mix(_WATER, theme.text, 0.1)
    x, y = np.interp(at, along, xs), np.interp(at, along, ys)
    painter.many(x, y, size, size, colour, 0.085 * wet, radius=size)
