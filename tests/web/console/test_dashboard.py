from contextlib import closing

import pytest

from inkbeat.kiosk.health import display_client
from inkbeat.kiosk.health.display_server import DisplayServer
from inkbeat.kiosk.health.status import DisplayStatus
from inkbeat.problems import Problems
from inkbeat.scenes.names import scene_paths
from inkbeat.scenes.scene import scene_class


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


def test_each_of_the_staffs_scenes_has_a_label(staff):
    scenes = [scene_class(name) for name in scene_paths()]
    reported = {each.reported_name() for each in scenes if each.role == "staff"}
    assert "corners" in reported
    assert reported <= set(staff.application.jinja_env.globals["scene_labels"])
