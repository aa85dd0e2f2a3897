import pytest

from inkbeat.hands.sources import SensorStatus
from inkbeat.hands.sources.source import DisabledSource
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.words import Phrase


def drawn_text(harness, monkeypatch):
    texts = []
    monkeypatch.setattr(Painter, "text", lambda _, text, *args, **more: texts.append(text))
    harness.screenshot()
    return texts


@pytest.mark.parametrize("scene", ["sensor", "calibrate"])
def test_a_sensor_that_is_switched_off_is_not_blamed_on_its_cable(start, scene, monkeypatch):
    harness = start(scene)
    harness.hand.status = SensorStatus.ABSENT
    assert "No sensor. Check its USB cable." in drawn_text(harness, monkeypatch)
    harness.context.input.source = DisabledSource()
    assert "The sensor is switched off in the settings." in drawn_text(harness, monkeypatch)


@pytest.mark.parametrize("scene", ["staff", "sensor", "keystone", "latency"])
def test_buttons_for_staff_have_one_language(start, scene):
    buttons = start(scene, settings={"display.second_language": "de"}).scene.buttons()
    assert {isinstance(button.label, Phrase) for button in buttons} == {False}
