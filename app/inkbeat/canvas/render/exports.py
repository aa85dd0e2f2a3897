"""A painting exported as a PNG print, an SVG or a time-lapse GIF. Each returns the file's bytes."""

import io
import math

import numpy as np
from PIL import Image, ImageOps

from inkbeat.canvas.grid import OPACITIES
from inkbeat.canvas.painting import Painting
from inkbeat.canvas.render.blots import edge_radii, variant_of
from inkbeat.canvas.render.paper import MARGIN, Paper, ink_on, sheet_colour
from inkbeat.ink import INKS, Rgb, hex_colour, to_bytes

PRINT_DPI = 300
PRINT_PX = 4961
"""The long side of A3."""
FRAME_MS = 80
HOLD_MS = 3000
MAX_FRAMES = 80


def to_png(painting: Painting, *, theme: str = "light", size_px: int = PRINT_PX) -> bytes:
    """Return a PNG whose longer side is `size_px`; the default prints on A3 at 300 dpi."""
    panel_px = _panel_px(painting, size_px, border=0.5)
    image = Paper.of(painting, panel_px, theme).image
    spare_px = max(size_px - max(image.size), 0)
    before, after = spare_px // 2, spare_px - spare_px // 2
    bordered = ImageOps.expand(image, (before, before, after, after), to_bytes(sheet_colour(theme)))
    file = io.BytesIO()
    bordered.save(file, "PNG", dpi=(PRINT_DPI, PRINT_DPI), compress_level=2)
    return file.getvalue()


def to_gif(painting: Painting, *, theme: str = "light", size_px: int = 750) -> bytes:
    """Return a looping GIF in which the painting draws itself, then rests."""
    panel_px = _panel_px(painting, size_px, border=0)
    dabs = painting.dabs()
    palette = _palette(theme)
    paper = Paper(painting.columns, painting.rows, panel_px, theme)
    dabs_per_frame = max(math.ceil(len(dabs) / MAX_FRAMES), 1)
    frames = []
    for start in range(0, len(dabs) + dabs_per_frame, dabs_per_frame):
        wet = dabs[start : start + dabs_per_frame]
        frame = paper.image.copy()
        for number, dab in enumerate(wet):
            paper.stamp(frame, dab, age=0.4 * (1 - number / len(wet)))
            paper.put(dab)
        frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
    file = io.BytesIO()
    # The finished painting comes first, because many viewers show only the first frame.
    frames[-1].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[:-1],
        duration=[HOLD_MS] + [FRAME_MS] * (len(frames) - 1) if dabs else HOLD_MS,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def to_svg(painting: Painting, *, theme: str = "light") -> bytes:
    """Return an SVG with a shape for each inked panel, in units of a hundredth of a panel."""
    visible = painting.visible().values()
    border = 100 * (MARGIN + 0.5)
    width, height = 100 * painting.columns + 2 * border, 100 * painting.rows + 2 * border
    bounds = f'x="{-border:g}" y="{-border:g}" width="{width:g}" height="{height:g}"'
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{-border:g} {-border:g} {width:g} {height:g}">',
        "<defs>",
        *(_svg_blot(variant) for variant in sorted({variant_of(dab) for dab in visible})),
        *(_svg_ink(ink, ink_on(theme, ink)) for ink in range(len(INKS))),
        "</defs>",
        f'<rect {bounds} fill="{hex_colour(sheet_colour(theme))}"/>',
        *(
            f'<use xlink:href="#blot{variant_of(dab)}" x="{100 * dab.column + 50}" '
            f'y="{100 * dab.row + 50}" fill="url(#ink{dab.ink})" '
            f'stroke="{hex_colour(ink_on(theme, dab.ink))}" opacity="{OPACITIES[dab.level]}"/>'
            for dab in visible
        ),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _panel_px(painting: Painting, size_px: int, border: float) -> int:
    return max(int(size_px / (max(painting.columns, painting.rows) + 2 * (MARGIN + border))), 2)


def _palette(theme: str) -> Image.Image:
    """Return the paper's tones, then each ink from thin to full, and darker where it pools."""
    paper = np.array(sheet_colour(theme))
    colours = [np.clip(paper + step / 255, 0, 1) for step in (-9, -6, -3, 0, 3)]
    for ink in range(len(INKS)):
        full = np.array(ink_on(theme, ink))
        colours += [
            *np.linspace(paper, 0.95 * full, 23)[1:],
            *np.linspace(0.9 * full, 0.8 * full, 3),
        ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.round(255 * np.array(colours)).astype(np.uint8).tobytes())
    return palette


def _svg_blot(variant: int) -> str:
    angles = np.linspace(-np.pi, np.pi, 96, endpoint=False)
    edge = 100 * edge_radii(variant, angles) * np.exp(1j * angles)
    # Turning the shape back and forth turns only its wash, so that each pools on its own side.
    turn = variant * 137 % 360
    points = " ".join(f"{z.real:.1f},{z.imag:.1f}" for z in edge * np.exp(-1j * np.radians(turn)))
    stain = "".join(
        f'<polygon points="{points}" fill="none" stroke-width="{width}" stroke-opacity="0.035"/>'
        for width in (16, 34)
    )
    return (
        f'<g id="blot{variant}" transform="rotate({turn})" stroke-linejoin="round">{stain}'
        f'<polygon points="{points}" stroke-width="1.6" stroke-opacity="0.7"/></g>'
    )


def _svg_ink(ink: int, colour: Rgb) -> str:
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{hex_colour(colour, shade)}" '
        f'stop-opacity="{opacity}"/>'
        for offset, shade, opacity in ((0, 1, 0.62), (0.7, 1, 0.78), (1, 0.86, 0.96))
    )
    return f'<radialGradient id="ink{ink}" cx="0.38" cy="0.42" r="0.68">{stops}</radialGradient>'
