import logging

import pytest

from inkbeat.hands.sources import SensorStatus
from inkbeat.screens.buttons import Button
from inkbeat.screens.geometry import Box
from inkbeat.screens.keystone import Keystone, project
from inkbeat.screens.rig import open_rig
from inkbeat.screens.scene import Scene


class Probe(Scene):
    role = "canvas"

    def __init__(self, context, fail_in=""):
        super().__init__(context)
        self.pressed, self.mice, self.left, self.fail_in = [], [], 0, fail_in

    def buttons(self):
        return [
            Button(name, box, lambda name=name: self.pressed.append(name), name, **options)
            for name, box, options in (
                ("a", Box(100, 100, 200, 200), {"hotkeys": ("CTRL+A",)}),
                ("b", Box(600, 100, 200, 200), {}),
                ("off", Box(1000, 100, 200, 200), {"enabled": False}),
            )
        ]

    def on_mouse(self, mouse):
        self.mice.append(mouse)

    def update(self, elapsed_s):
        if self.fail_in == "update":
            raise RuntimeError("broken update")

    def draw(self, painter):
        if self.fail_in == "draw":
            raise RuntimeError("broken picture")

    def leave(self):
        self.left += 1


@pytest.fixture
def rig(start):
    rig = start("choose", settings={"visit.idle_s": 2, "visit.countdown_s": 2})
    rig.go(Probe)
    return rig


def test_a_resting_hand_presses_a_button_once(rig):
    rig.dwell("a")
    rig.wait(4)
    assert rig.scene.pressed == ["a"]


def test_a_button_that_appears_under_a_resting_hand_waits_for_it_to_move(rig):
    buttons, rig.scene.buttons = rig.scene.buttons, list
    rig.point(0.5, 0.8, 1)
    rig.point(0.14, 0.18)
    rig.scene.buttons = buttons
    rig.wait(3)
    assert rig.scene.pressed == []


def test_a_hand_passing_over_presses_nothing(rig):
    rig.point(0.02, 0.2, 1)
    rig.point(0.98, 0.2, 1.5)
    assert rig.scene.pressed == []


def test_a_click_on_a_button_is_kept_from_the_scene_and_inks_nothing(rig):
    rig.mouse("press", 700, 200, "left")
    assert rig.scene.pressed == ["b"]
    assert rig.scene.mice == []
    assert not rig.context.pointers[0].pen_down


def test_keys_reach_every_button_but_a_disabled_one(rig):
    for chord in ("CTRL+A", "TAB", "TAB", "ENTER", "TAB", "SPACE"):
        rig.press(chord)
    rig.click("off")
    assert rig.scene.pressed == ["a", "b", "a"]


@pytest.mark.parametrize(("mode", "role"), [("both", "choose"), ("canvas", "canvas")])
def test_a_hand_starts_a_visit(start, mode, role):
    rig = start("attract", settings={"visit.mode": mode})
    rig.wait(1)
    assert not rig.context.visit.has_begun
    rig.point(0.5, 0.5)
    assert rig.scene.role == role


def test_an_absent_visitor_is_warned_then_saved_and_forgotten(rig):
    probe, forgotten = rig.scene, []
    rig.context.visit.at_end.append(lambda: forgotten.append(True))
    rig.wait(1.5)
    calm = rig.screenshot()
    rig.wait(1.5)
    assert rig.screenshot() != calm
    assert rig.scene is probe
    rig.wait(1.2)
    assert (rig.scene.role, probe.left, forgotten) == ("attract", 1, [True])


def test_a_returning_hand_stops_the_countdown(rig):
    probe = rig.scene
    rig.wait(3)
    rig.point(0.5, 0.8)
    rig.wait(3)
    assert rig.scene is probe


def test_a_palm_held_up_gives_the_next_person_a_new_visit(rig):
    first = rig.context.visit
    rig.point(0.5, 0.8)
    rig.point(0.5, 0.8, palm_up=True)
    rig.wait(2.5)
    assert rig.context.visit.has_begun and rig.context.visit is not first
    assert rig.scene.role == "choose"


@pytest.mark.parametrize("fail_in", ["update", "draw"])
def test_a_failing_scene_is_logged_once_and_saves_its_work(start, caplog, fail_in):
    rig = start("choose", strict=False)
    logging.getLogger("inkbeat.screens.stage").addHandler(caplog.handler)
    rig.draws_every = 1
    for _ in range(3):
        rig.go(Probe, fail_in=fail_in)
        probe = rig.scene
        rig.step()
        assert (rig.scene.role, probe.left) == ("attract", 1)
    logging.getLogger("inkbeat.screens.stage").removeHandler(caplog.handler)
    assert len({id(record) for record in caplog.records if record.exc_info}) == 1


def test_a_kill_comes_back_to_the_scene_and_a_clean_exit_does_not(home):
    small = {"size_px": (640, 480)}
    with open_rig(home, scene="canvas", killed=True, **small):
        pass
    with open_rig(home, **small) as rig:
        assert rig.scene.role == "canvas"
    with open_rig(home, **small) as rig:
        assert rig.scene.role == "attract"


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_mouse_follows_the_keystone_and_the_mirror(rig, mirrored):
    keystone = Keystone().moved(0, 0.2, 0.15).moved(2, 0.9, 0.8)
    rig.services.records.get("keystone", Keystone).save(keystone)
    rig.services.settings.change({"display.rear_projection": mirrored})
    rig.wait(0.1)
    x, y = project(keystone.warp(mirrored=mirrored), 400 / 1440, 700 / 1080)
    x = 1 - x if mirrored else x  # As seen from the visitors' side of the screen.
    rig.mouse("press", 1440 * x, 1080 * y, "left")
    assert rig.scene.mice[0][1:3] == pytest.approx((400, 700))


def test_a_missing_sensor_is_said_on_screen_and_to_staff(start):
    rig = start("choose")
    rig.wait(1.5)
    top = (0, 0, 640, 45)
    assert len(rig.screenshot().crop(top).getcolors()) == 1
    rig.hand.status = SensorStatus.ABSENT
    assert len(rig.screenshot().crop(top).getcolors(10_000)) > 1
    assert "USB" in rig.services.device_problems()["sensor"]
    rig.mouse("move", 700, 900)
    rig.go(Probe)
    rig.wait(1)
    assert len(rig.screenshot().crop((0, 0, 640, 40)).getcolors()) == 1
