import numpy as np
import pytest

from inkbeat.canvas.generated import generated_painting
from inkbeat.canvas.prompts import PROMPTS
from inkbeat.canvas.render.paper import Paper
from inkbeat.scenes.canvas.sheet_view import SheetView
from inkbeat.ui.geometry import Box


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_dry_ink_on_the_screen_is_the_ink_of_the_exports(start, theme):
    painter = start("choose").stage.painter
    box = Box(0, 0, 500 / painter.scale, 300 / painter.scale)
    view = SheetView(24, 14)
    textures = view.textures(painter, box, theme)

    def picture(now_s):
        with painter.frame((0, 0, 0)):
            view.draw(painter, textures, box, now_s)
        return np.asarray(painter.snapshot().crop((0, 0, 500, 300)), int)

    view.show(generated_painting(0).visible(), 0)
    view.dry.pencil(0.5, 0.5, 0.2)
    picture(1)
    view.dry.erase_pencil()
    view.show({}, 1)
    painting = generated_painting(1)
    for number, dab in enumerate(painting.dabs()):
        view.add(dab, 2 + number / 10)
        if number % 40 == 0:
            picture(2 + number / 10)
    difference = np.abs(picture(100) - np.asarray(Paper.of(painting, 20, theme).image, int))
    assert difference.max() <= 12


def test_an_outline_is_traced_on_the_sheet_and_erased_again(start):
    harness = start("canvas")
    harness.wait(0.5)
    sheet = [round(side * harness.stage.painter.scale) for side in harness.scene.layout.sheet]

    def after(presses):
        for _ in range(presses):
            harness.press("I")
        harness.wait(1.1)
        return np.asarray(harness.screenshot(), int)[sheet[1] :, sheet[0] :][: sheet[3], : sheet[2]]

    blank = after(0)
    assert (blank - after(1) > 25).any(axis=2).sum() > 200
    assert np.abs(blank - after(len(PROMPTS))).max() <= 2
