import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from inkbeat.canvas.generated import generated_painting
from inkbeat.canvas.painting import Dab, Painting
from inkbeat.canvas.render.exports import to_gif, to_png, to_svg
from inkbeat.canvas.render.paper import Paper

CORNERS = Painting(strokes=((Dab(0, 0, 0, 0, 3), Dab(9, 23, 13, 9, 3)),))


def test_the_print_is_a3_at_300_dpi_with_each_ink_in_its_place():
    image = Image.open(io.BytesIO(to_png(CORNERS)))
    assert image.width == 4961
    assert image.height <= 3508
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    red, _, blue = image.getpixel((295, 295))
    assert blue > red + 80
    red, _, blue = image.getpixel((image.width - 295, image.height - 295))
    assert red > blue + 80


def test_stronger_levels_lay_more_ink():
    paintings = [Painting(3, 3, ((Dab(0, 1, 1, 4, level),),)) for level in range(4)]
    greens = [Paper.of(painting, 20, "light").image.getpixel((40, 40))[1] for painting in paintings]
    assert (np.diff(greens) < -12).all()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_inking_over_leaves_the_picture_of_what_remains(theme):
    painting = generated_painting(1)
    sheet = Paper(24, 14, 12, theme)
    for dab in painting.dabs():
        sheet.put(dab)
    assert sheet.image.tobytes() == Paper.of(painting, 12, theme).image.tobytes()


def test_the_svg_has_a_defined_shape_for_each_inked_panel():
    painting = generated_painting(0)
    root = ElementTree.fromstring(to_svg(painting))
    defined = {f"#{element.get('id')}" for element in root.iter()}
    used = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.findall("{*}use")]
    assert len(used) == len(painting.visible())
    assert set(used) <= defined


def test_the_animation_opens_on_the_painting_and_then_builds_it_up():
    animation = Image.open(io.BytesIO(to_gif(generated_painting(2), size_px=250)))
    inked = []
    for number in range(animation.n_frames):
        animation.seek(number)
        inked.append((np.asarray(animation.convert("L")) < 220).mean())
    assert len(inked) > 30
    assert inked[1] < 0.1 * inked[0]
    assert inked[-1] == pytest.approx(inked[0], rel=0.05)


def test_a_blank_painting_exports():
    assert Image.open(io.BytesIO(to_gif(Painting()))).n_frames == 1
    assert Image.open(io.BytesIO(to_png(Painting(), size_px=200))).width == 200
    assert b"<use" not in to_svg(Painting())
