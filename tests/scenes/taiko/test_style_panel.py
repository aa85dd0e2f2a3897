import pytest

from inkbeat.activities.styles import MAX_NAME_LENGTH
from inkbeat.chart.levels import Level
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.style_panel import StylePanel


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
def harness(start, song):
    harness = start("attract", songs=[song])
    harness.go(Naming)
    harness.services.adaptation.set_training_data(
        song.analysis(), song.chart(Level.EASY), [song.preview]
    )
    return harness


def test_a_style_is_named_saved_and_deleted_with_one_hand(harness):
    for name in ("letter_A", "letter_N", "letter_X", "style_erase", "letter_N", "style_save"):
        harness.dwell(name)
    assert harness.services.store.styles.names() == ["ANN"] and not harness.scene.panel.is_open
    harness.go(Naming)
    harness.screenshot()
    harness.dwell("style_delete")
    assert harness.services.store.styles.names() == []


def test_a_stranger_cannot_save_over_a_name(harness):
    harness.services.store.styles.save("A", b"theirs")
    harness.go(Naming)
    harness.press("A")
    harness.click("style_save")
    assert harness.services.store.styles.load("A").data == b"theirs"
    assert "style_delete" not in [button.name for button in harness.context.controls.buttons]


def test_a_damaged_style_leaves_the_panel_open_and_the_partner_as_it_was(harness):
    harness.services.store.styles.save("A", b"damaged")
    harness.go(Naming)
    harness.press("A")
    harness.press("ENTER")
    assert harness.scene.panel.is_open and not harness.services.adaptation.is_learning


def test_a_name_has_a_limit_and_cannot_be_empty(harness):
    harness.press("ENTER")
    assert harness.services.store.styles.names() == []
    for _ in range(30):
        harness.press("W")
    assert harness.scene.panel.form.name == "W" * MAX_NAME_LENGTH
