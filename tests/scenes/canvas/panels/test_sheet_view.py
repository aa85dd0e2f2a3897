import numpy as np
import pytest

from inkbeat.canvas.palettes import PANEL_PALETTE
from inkbeat.canvas.panel_motifs import panel_painting
from inkbeat.canvas.render.paper import Paper, paper_tile
from inkbeat.scenes.canvas.panels.ink_textures import InkTextures
from inkbeat.scenes.canvas.panels.sheet_view import SheetView
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_dry_ink_on_the_screen_is_the_ink_of_the_exports(start, theme):
    painter = start("choose").stage.painter
    box = Box(0, 0, 500 / painter.scale, 300 / painter.scale)
    view = SheetView(24, 14, PANEL_PALETTE)
    textures = InkTextures(20, theme, PANEL_PALETTE)
    textures.paper = Texture.from_image(paper_tile(20, theme), smooth=False)  # No pencil dots.

    def picture(now_s):
        with painter.frame((0, 0, 0)):
            view.draw(painter, textures, box, now_s)
        return np.asarray(painter.snapshot().crop((0, 0, 500, 300)), int)

    view.show(panel_painting(0, PANEL_PALETTE).visible(), 0)
    view.dry.pencil(0.5, 0.5, 0.2)
    picture(1)
    view.dry.erase_pencil()
    view.show({}, 1)
    painting = panel_painting(1, PANEL_PALETTE)
    for number, dab in enumerate(painting.dabs()):
        view.add(dab, 2 + number / 10)
        if number % 40 == 0:
            picture(2 + number / 10)
    difference = np.abs(picture(100) - np.asarray(Paper.of(painting, 20, theme).image, int))
    assert difference.max() <= 12
