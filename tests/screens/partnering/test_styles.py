import pytest

from inkbeat.chart.levels import Level
from inkbeat.screens.partnering.styles import LONGEST_NAME, StylePanel
from inkbeat.screens.scene import Scene


class Naming(Scene):
    role = "chart"

    def __init__(self, context, store, adaptation):
        super().__init__(context)
        self.panel = StylePanel(context, store, adaptation)
        self.panel.open()
        self.on_key, self.buttons, self.draw = (
            self.panel.on_key,
            self.panel.buttons,
            self.panel.draw,
        )


@pytest.fixture
def rig(start, song):
    rig = start("attract", songs=[song])
    rig.go(Naming)
    rig.services.adaptation.offer(song.hearing(), song.chart(Level.EASY), [song.preview])
    return rig


def test_a_style_is_named_saved_and_deleted_with_one_hand(rig):
    for name in ("letter_A", "letter_N", "letter_X", "style_erase", "letter_N", "style_save"):
        rig.dwell(name)
    assert rig.services.store.styles.names() == ["ANN"] and not rig.scene.panel.is_open
    rig.go(Naming)
    rig.screenshot()
    rig.dwell("style_delete")
    assert rig.services.store.styles.names() == []


def test_a_stranger_cannot_save_over_a_name(rig):
    rig.services.store.styles.save("A", b"theirs")
    rig.go(Naming)
    rig.press("A")
    rig.click("style_save")
    assert rig.services.store.styles.load("A").data == b"theirs"
    assert "style_delete" not in [button.name for button in rig.context.controls.buttons]


def test_a_damaged_style_leaves_the_panel_open_and_the_partner_as_it_was(rig):
    rig.services.store.styles.save("A", b"damaged")
    rig.go(Naming)
    rig.press("A")
    rig.press("ENTER")
    assert rig.scene.panel.is_open and not rig.services.adaptation.is_learning


def test_a_name_has_a_limit_and_cannot_be_empty(rig):
    rig.press("ENTER")
    assert rig.services.store.styles.names() == []
    for _ in range(30):
        rig.press("W")
    assert rig.scene.panel.name == "W" * LONGEST_NAME
