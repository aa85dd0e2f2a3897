import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from inkbeat.canvas.painting import BrushPainting, Dab, PanelPainting
from inkbeat.canvas.render.exports import to_gif, to_png, to_svg
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.simulation.paintings import generated_painting

PANELS = CanvasSettings(style="panels")
CORNERS = PanelPainting(strokes=((Dab(0, 0, 0, 0, 3), Dab(9, 23, 13, 9, 3)),))


def test_the_print_is_a3_at_300_dpi_with_each_ink_in_its_place():
    image = Image.open(io.BytesIO(to_png(CORNERS)))
    assert image.width == 4961
    assert image.height <= 3508
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    red, _, blue = image.getpixel((295, 295))
    assert blue > red + 80
    red, _, blue = image.getpixel((image.width - 295, image.height - 295))
    assert red > blue + 80


def test_the_svg_has_a_defined_shape_for_each_inked_panel():
    painting = generated_painting(0, PANELS)
    root = ElementTree.fromstring(to_svg(painting))
    defined = {f"#{element.get('id')}" for element in root.iter()}
    used = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.findall("{*}use")]
    assert len(used) == len(painting.visible())
    assert set(used) <= defined


def test_the_animation_opens_on_the_painting_and_then_builds_it_up():
    animation = Image.open(io.BytesIO(to_gif(generated_painting(2, PANELS), size_px=250)))
    inked = []
    for number in range(animation.n_frames):
        animation.seek(number)
        inked.append((np.asarray(animation.convert("L")) < 220).mean())
    assert len(inked) > 30
    assert inked[1] < 0.1 * inked[0]
    assert inked[-1] == pytest.approx(inked[0], rel=0.05)


def test_a_blank_painting_exports():
    assert Image.open(io.BytesIO(to_gif(PanelPainting()))).n_frames == 1
    assert Image.open(io.BytesIO(to_png(PanelPainting(), size_px=200))).width == 200
    assert b"<use" not in to_svg(PanelPainting())


def test_the_print_of_a_square_painting_fits_on_a3():
    image = Image.open(io.BytesIO(to_png(BrushPainting(1000, 1000), size_px=3800)))
    assert 25.4 * image.height / image.info["dpi"][1] == pytest.approx(297, abs=0.5)
