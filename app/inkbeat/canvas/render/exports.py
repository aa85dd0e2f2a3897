"""A painting exported as a PNG print, an SVG or a time-lapse GIF. Each returns the file's bytes."""

import io

from PIL import Image

from inkbeat.canvas.painting import AnyPainting, BrushPainting
from inkbeat.canvas.render import ink_exports, panel_exports
from inkbeat.canvas.render.prints import PrintCaption, with_caption

PRINT_DPI = 300
PRINT_PX, _PRINT_SHORT_PX = 4961, 3508
"""The sides of A3."""
FRAME_MS = 80
HOLD_MS = 3000
MAX_FRAMES = 80


def to_image(
    painting: AnyPainting, *, theme: str = "light", size_px: int = PRINT_PX
) -> Image.Image:
    """Return an RGB image whose longer side is `size_px`."""
    if isinstance(painting, BrushPainting):
        return ink_exports.picture(painting, theme, size_px)
    return panel_exports.picture(painting, theme, size_px)


def to_png(
    painting: AnyPainting,
    *,
    theme: str = "light",
    size_px: int = PRINT_PX,
    caption: PrintCaption | None = None,
) -> bytes:
    """Return a PNG whose longer side is `size_px`; the default fits A3, at 300 dpi or more."""
    image, file = to_image(painting, theme=theme, size_px=size_px), io.BytesIO()
    if caption:
        image = with_caption(image, painting, caption, theme)
    dpi = PRINT_DPI * max(min(image.size) / _PRINT_SHORT_PX, 1)
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=2)
    return file.getvalue()


def to_gif(painting: AnyPainting, *, theme: str = "light", size_px: int = 750) -> bytes:
    """Return a looping GIF in which the painting draws itself, then rests."""
    if isinstance(painting, BrushPainting):
        images = list(ink_exports.time_lapse(painting, theme, size_px, MAX_FRAMES, FRAME_MS / 1e3))
    else:
        images = list(panel_exports.time_lapse(painting, theme, size_px, MAX_FRAMES))
    colours = _gif_palette(images[-1])
    frames = [image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images]
    file = io.BytesIO()
    # The finished painting comes first, because many viewers show only the first frame.
    frames[-1].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[:-1],
        duration=[HOLD_MS] + [FRAME_MS] * (len(frames) - 1) if painting.strokes else HOLD_MS,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _gif_palette(image: Image.Image) -> Image.Image:
    """Return the commonest colours, which are the paper's, and a spread of all the others."""
    common = image.quantize(24, Image.Quantize.MEDIANCUT).getpalette() or []
    spread = image.quantize(231, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(common[: 3 * 24] + spread[: 3 * 231])
    return palette


def to_svg(painting: AnyPainting, *, theme: str = "light") -> bytes:
    """Return the painting as vector shapes, without the paper's grain."""
    if isinstance(painting, BrushPainting):
        return ink_exports.svg(painting, theme).encode()
    return panel_exports.svg(painting, theme).encode()
