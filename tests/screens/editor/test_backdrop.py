import pytest
from PIL import ImageChops

from inkbeat.screens.editor.page import Page


@pytest.mark.parametrize("size_px", [(1024, 768), (1280, 1024)])
def test_a_mended_picture_equals_one_painted_afresh(start, song, size_px):
    rig = start("editor", songs=[song], size_px=size_px, settings={"partner.strategy": "none"})
    for chord in ("F", "3", "K", "M", "T", "ESCAPE", "A", "ESCAPE", "DOWN", "F", "CTRL+Z", "Q"):
        rig.press(chord)
        rig.screenshot()
    rig.wait(2)
    mended, meter = rig.screenshot(), rig.scene.page.meter
    rig.scene.page = Page(rig.scene)
    rig.scene.page.meter = meter
    assert ImageChops.difference(mended, rig.screenshot()).getbbox() is None
