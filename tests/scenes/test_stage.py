import gc
import logging
import weakref

import pytest

from inkbeat.hands.sources import SensorStatus
from inkbeat.scenes.scene import Scene
from inkbeat.simulation.harness import open_harness
from inkbeat.ui.geometry import Box
from inkbeat.ui.keystone import Keystone, project
from inkbeat.ui.widgets.buttons import Button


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
def harness(start):
    harness = start("choose", settings={"visit.idle_s": 2, "visit.countdown_s": 2})
    harness.go(Probe)
    return harness


def test_a_resting_hand_presses_a_button_once(harness):
    harness.dwell("a")
    harness.wait(4)
    assert harness.scene.pressed == ["a"]


def test_a_button_that_appears_under_a_resting_hand_waits_for_it_to_move(harness):
    buttons, harness.scene.buttons = harness.scene.buttons, list
    harness.point(0.5, 0.8, 1)
    harness.point(0.14, 0.18)
    harness.scene.buttons = buttons
    harness.wait(3)
    assert harness.scene.pressed == []


def test_a_hand_passing_over_presses_nothing(harness):
    harness.point(0.02, 0.2, 1)
    harness.point(0.98, 0.2, 1.5)
    assert harness.scene.pressed == []


def test_a_click_on_a_button_is_kept_from_the_scene_and_inks_nothing(harness):
    harness.mouse("press", 700, 200, "left")
    assert harness.scene.pressed == ["b"]
    assert harness.scene.mice == []
    assert not harness.context.pointers[0].pen_down


def test_keys_reach_every_button_but_a_disabled_one(harness):
    for chord in ("CTRL+A", "TAB", "TAB", "ENTER", "TAB", "SPACE"):
        harness.press(chord)
    harness.click("off")
    assert harness.scene.pressed == ["a", "b", "a"]


@pytest.mark.parametrize(("mode", "role"), [("both", "choose"), ("canvas", "canvas")])
def test_a_hand_starts_a_visit(start, mode, role):
    harness = start("attract", settings={"visit.mode": mode})
    harness.wait(1)
    assert not harness.context.visit.has_begun
    harness.point(0.5, 0.5)
    assert harness.scene.role == role


def test_an_absent_visitor_is_warned_then_saved_and_forgotten(harness):
    probe, forgotten = harness.scene, []
    harness.context.visit.at_end.append(lambda: forgotten.append(True))
    harness.wait(1.5)
    calm = harness.screenshot()
    harness.wait(1.5)
    assert harness.screenshot() != calm
    assert harness.scene is probe
    harness.wait(1.2)
    assert (harness.scene.role, probe.left, forgotten) == ("attract", 1, [True])


def test_a_returning_hand_stops_the_countdown(harness):
    probe = harness.scene
    harness.wait(3)
    harness.point(0.5, 0.8)
    harness.wait(3)
    assert harness.scene is probe


def test_a_palm_held_up_gives_the_next_person_a_new_visit(harness):
    first = harness.context.visit
    harness.point(0.5, 0.8)
    harness.point(0.5, 0.8, palm_up=True)
    harness.wait(2.5)
    assert harness.context.visit.has_begun and harness.context.visit is not first
    assert harness.scene.role == "choose"


@pytest.mark.parametrize("fail_in", ["update", "draw"])
def test_a_failing_scene_is_logged_once_and_saves_its_work(start, caplog, fail_in):
    harness = start("choose", strict=False)
    logging.getLogger("inkbeat.scenes.stage").addHandler(caplog.handler)
    harness.draws_every = 1
    for _ in range(3):
        harness.go(Probe, fail_in=fail_in)
        probe = harness.scene
        harness.step()
        assert (harness.scene.role, probe.left) == ("attract", 1)
    logging.getLogger("inkbeat.scenes.stage").removeHandler(caplog.handler)
    assert len({id(record) for record in caplog.records if record.exc_info}) == 1


def test_a_kill_comes_back_to_the_scene_and_a_clean_exit_does_not(home):
    small = {"size_px": (640, 480)}
    with open_harness(home, scene="canvas", killed=True, **small):
        pass
    with open_harness(home, **small) as harness:
        assert harness.scene.role == "canvas"
    with open_harness(home, **small) as harness:
        assert harness.scene.role == "attract"


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_mouse_and_touch_follow_the_keystone_the_mirror_and_the_rotation(harness, mirrored, rotate):
    keystone = Keystone().moved(0, 0.2, 0.15).moved(2, 0.9, 0.8)
    harness.services.records.get("keystone", Keystone).save(keystone)
    harness.services.settings.change(
        {"display.rear_projection": mirrored, "display.rotate": rotate}
    )
    harness.wait(0.1)
    area, painter = harness.context.area, harness.stage.painter
    assert area[2:] == pytest.approx((1440, 1920) if rotate % 180 else (1440, 1080))
    x, y = project(keystone.warp(mirrored=False), 400 / area.width, 700 / area.height)
    on_panel = {0: (x, y), 90: (1 - y, x), 180: (1 - x, 1 - y), 270: (y, 1 - x)}[rotate]
    harness.mouse("press", *area.at(x, y), "left")
    harness.mouse("press", *area.at(*on_panel), "left", finger=1)
    assert [mouse[1:3] for mouse in harness.scene.mice] == [pytest.approx((400, 700))] * 2
    with painter.frame((0, 0, 0)):
        painter.circle(400, 700, 20, (1, 1, 1))
    shot = painter.snapshot()
    assert shot.getpixel((shot.width * (1 - x if mirrored else x), shot.height * y)) == (255,) * 3


def test_each_finger_is_a_pointer_until_it_lifts_even_between_scenes(harness):
    harness.mouse("press", 360, 540, "left", finger=7)
    harness.mouse("press", 1080, 540, "left", finger=8, is_extra=True)
    harness.mouse("drag", 720, 540, "left", finger=7)
    first, second = harness.context.pointers
    assert [(p.x, p.pen_down) for p in (first, second)] == [(0.5, True), (0.75, True)]
    assert first.id != second.id
    assert [mouse.action for mouse in harness.scene.mice] == ["press", "press", "drag"]
    harness.context.go(Probe)
    harness.mouse("release", 720, 540, "left", finger=7)
    assert harness.context.pointers == [second]


def test_a_missing_sensor_is_said_on_screen_and_to_staff(start):
    harness = start("choose")
    harness.wait(1.5)
    top = (0, 0, 640, 45)
    assert len(harness.screenshot().crop(top).getcolors()) == 1
    harness.hand.status = SensorStatus.ABSENT
    assert len(harness.screenshot().crop(top).getcolors(10_000)) > 1
    assert "USB" in harness.services.device_problems()["sensor"]
    harness.mouse("move", 700, 900)
    harness.go(Probe)
    harness.wait(1)
    assert len(harness.screenshot().crop((0, 0, 640, 40)).getcolors()) == 1


def visit_lengths_s(harness):
    harness.services.store.flush()
    return [row.length_s for row in harness.services.store.visits.between(0, 1e12)]


@pytest.mark.parametrize(
    ("act", "visits"),
    [
        (lambda harness: harness.mouse("move", 20, 30), 0),
        (lambda harness: harness.press("CTRL+ALT+S"), 0),
        (lambda harness: harness.point(0.5, 0.1, 0.3), 0),
        (lambda harness: harness.point(0.5, 0.1, 1.5), 1),
        (lambda harness: harness.mouse("press", 20, 30, "left"), 1),
        (lambda harness: harness.press("TAB"), 1),
    ],
)
def test_a_nudge_of_the_mouse_is_no_visit_until_someone_does_something(start, act, visits):
    harness = start("attract")
    harness.mouse("move", 10, 10)
    assert harness.scene.role == "choose"
    act(harness)
    harness.context.end_visit()
    harness.step()
    assert len(visit_lengths_s(harness)) == visits


@pytest.mark.parametrize(("stays_s", "length_s"), [(0, 3), (2, 5)])
def test_a_restart_neither_drops_a_visit_nor_adds_one(home, stays_s, length_s):
    with open_harness(home, scene="canvas", killed=True, size_px=(640, 480)) as harness:
        harness.point(0.5, 0.5, 3)
        harness.stage.stop(coming_back=True)
    with open_harness(home, size_px=(640, 480)) as harness:
        if stays_s:
            harness.point(0.5, 0.5, stays_s)
        harness.context.end_visit()
        harness.step()
        assert visit_lengths_s(harness) == [pytest.approx(length_s, abs=0.2)]


def test_the_staff_keys_work_while_a_scene_is_changing(harness):
    harness.context.home()
    harness.press("CTRL+ALT+S")
    assert harness.scene.role == "staff"


def test_a_turn_ends_however_busy_its_visitor_is_unless_the_scene_outlasts_it(start):
    harness = start("choose", settings={"visit.turn_minutes": 0.05})
    for outlasts, role in ((False, "attract"), (True, "canvas")):
        harness.go(Probe)
        probe = harness.scene
        probe.outlasts_turn = outlasts
        for _ in range(5):
            harness.press("X")
            harness.wait(0.5)
        assert harness.scene is probe
        harness.wait(1)
        assert (harness.scene.role, probe.left) == (role, int(not outlasts))


@pytest.mark.parametrize("scene", ["canvas", "editor", "jam", "play"])
def test_a_visits_scene_is_freed_when_the_visit_ends(start, song, scene):
    harness = start(scene, songs=[song])
    harness.point(0.5, 0.5)
    harness.screenshot()
    left = weakref.ref(harness.scene)
    harness.withdraw()
    gc.disable()
    try:
        harness.context.end_visit()
        harness.step()
        assert left() is None
    finally:
        gc.enable()
