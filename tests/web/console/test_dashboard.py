from contextlib import closing

import pytest

from inkbeat.kiosk.health import display_client
from inkbeat.kiosk.health.display_server import DisplayServer
from inkbeat.kiosk.health.status import DisplayStatus
from inkbeat.problems import Problems


@pytest.mark.parametrize(
    ("scene", "label"),
    [
        ("choose", "the choice of drawing or drumming"),
        ("canvas", "a visitor drawing"),
        ("editor", "the chart editor"),
        ("finish", "a visit"),
    ],
)
def test_the_scene_is_named_in_words_for_staff(staff, home, monkeypatch, scene, label):
    monkeypatch.setattr(display_client, "FROZEN_AFTER_S", 3600)
    with closing(DisplayServer(home, Problems())) as display:
        display.publish(DisplayStatus(scene))
        assert f"<dt>Showing</dt><dd>{label}</dd>" in staff.get("/").text
