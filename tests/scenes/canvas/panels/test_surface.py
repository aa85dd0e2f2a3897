import numpy as np
import pytest

from inkbeat.activities.study.canvas import STUDY_NAME
from inkbeat.canvas.painting import Painting
from inkbeat.hands.sources import read_recording
from inkbeat.kiosk.config.file import change_config
from inkbeat.simulation.hands import HandPose, pointing_frames, with_noise
from inkbeat.simulation.harness import open_harness

SMALL = (640, 480)


@pytest.fixture(autouse=True)
def on_panels(home):
    change_config(home / "config.toml", {"canvas.style": "panels"})


def place_of(harness, panel):
    surface, area = harness.scene.surface, harness.context.area
    x, y = surface.view.centre_of(surface.layout.sheet, panel)
    return x / area.width, y / area.height


def draw(harness, *panels, seconds=0.5):
    for panel in panels:
        harness.point(*place_of(harness, panel), seconds)
    harness.wait(0.2)


def paintings(harness):
    store = harness.services.store
    store.flush()
    return [Painting.from_bytes(store.works.data(work.id)) for work in store.works.each()]


@pytest.mark.parametrize("size_px", [SMALL, (768, 432)])
def test_a_hand_reaches_every_border_panel_and_presses_nothing(start, size_px):
    harness = start("canvas", size_px=size_px)
    for corner in ((0, 0), (23, 0), (23, 13), (0, 13), (0, 0)):
        draw(harness, corner, seconds=0.8)
        harness.wait(1.5)
    harness.scene.save_draft()
    assert (
        len(harness.scene.sheet.visible)
        == harness.services.stats["panels_inked"]
        == 2 * (24 + 14) - 4
    )
    assert harness.context.controls.presses == 0


def test_a_stroke_that_overshoots_onto_a_button_does_not_press_it(start):
    harness = start("canvas", size_px=(768, 432))
    draw(harness, (10, 8), (20, 8))
    x, y = harness.button("clear").box.centre
    harness.point(x / harness.context.area.width, y / harness.context.area.height, 0.2)
    harness.wait(harness.context.config.hands.dwell_s + 0.2)
    assert harness.context.controls.presses == 0


def test_the_way_to_a_button_and_back_leaves_no_ink(start):
    harness = start("canvas", size_px=(768, 432))
    draw(harness, (3, 10), (3, 3), (8, 3))
    harness.wait(0.5)
    drawn = dict(harness.scene.sheet.visible)
    x, y = harness.button("idea").box.centre
    harness.point(x / harness.context.area.width, y / harness.context.area.height, 0.7)
    assert len(harness.scene.sheet.visible) > len(drawn) + 10
    harness.wait_until(lambda: harness.scene.activity.state.prompt, 4)
    assert harness.scene.sheet.visible == drawn
    draw(harness, (12, 9))
    harness.wait(0.4)
    assert set(harness.scene.sheet.visible) - set(drawn) == {(12, 9)}


def test_a_hand_back_from_a_button_inks_again_even_if_it_never_rests(start):
    harness = start("canvas", size_px=(768, 432))
    harness.dwell("idea")
    inked = len(harness.scene.sheet.visible)
    for turn in np.linspace(0, 9, 150):
        harness.hand.poses = [HandPose(0.5 + 0.3 * np.cos(turn), 0.45 + 0.3 * np.sin(turn))]
        harness.step()
    assert len(harness.scene.sheet.visible) > inked + 10


def test_the_way_in_from_draw_again_leaves_no_ink(start):
    harness = start("canvas")
    draw(harness, (2, 2), (6, 2))
    harness.press("F")
    harness.wait_until(lambda: harness.context.controls.buttons)
    harness.dwell("again")
    harness.point(*harness.hand.poses[0][:2], 2, pen_down=True)
    harness.point(*place_of(harness, (12, 3)), 0.7, pen_down=True)
    harness.wait(0.5)
    assert list(harness.scene.sheet.visible) == [(12, 3)]


def test_a_key_takes_nothing_back_from_a_hand_that_is_off_the_sheet(start):
    harness = start("canvas", size_px=(768, 432))
    draw(harness, (8, 5), (-3, 5))
    harness.press("I")
    assert len(harness.scene.sheet.visible) == 9


def test_depth_picks_four_strengths_and_a_pinch_lifts_the_pen(start):
    harness = start("canvas")
    for strength, depth in enumerate((0.1, 0.37, 0.63, 0.9)):
        harness.point(*place_of(harness, (5 * strength, 4)), pen_down=False, depth=depth)
        harness.point(*place_of(harness, (5 * strength, 4)), pen_down=True)
        harness.point(*place_of(harness, (5 * strength, 4)), pen_down=False)
    strengths = {panel: dab.level for panel, dab in harness.scene.sheet.visible.items()}
    assert strengths == {(0, 4): 0, (5, 4): 1, (10, 4): 2, (15, 4): 3}


def test_a_returning_hand_draws_no_line_from_where_it_left(start):
    harness = start("canvas")
    draw(harness, (2, 2))
    harness.withdraw()
    draw(harness, (20, 10))
    assert list(harness.scene.sheet.visible) == [(2, 2), (20, 10)]


@pytest.mark.parametrize("two_hands", [True, False])
def test_a_second_hand_draws_its_own_line_or_none(start, two_hands):
    harness = start("canvas", settings={"canvas.two_hands": two_hands})
    draw(harness, (18, 2))
    for row in np.linspace(2, 10, 60).tolist() + [10] * 20:
        left = HandPose(*place_of(harness, (4, row)), side="left")
        harness.hand.poses = [HandPose(*place_of(harness, (18, row))), left]
        harness.step()
    columns = {(dab.hand, dab.column) for dab in harness.scene.sheet.painting().dabs()}
    assert columns == ({(0, 18), (1, 4)} if two_hands else {(0, 18)})


def test_the_mouse_inks_only_while_pressed_and_its_colour_shows_on_the_next_frame(start):
    harness = start("canvas")
    harness.wait(0.5)
    scene = harness.scene
    first, last = (
        scene.surface.view.to_units(scene.surface.layout.sheet, x, 3.5) for x in (2.5, 9.5)
    )
    harness.mouse("move", *last)
    harness.mouse("press", *first, "left")
    harness.mouse("drag", *last, "left")
    assert list(scene.sheet.visible) == [(column, 3) for column in range(2, 10)]
    x, y = scene.surface.view.to_units(scene.surface.layout.sheet, 5.5, 3.5)
    scale = harness.stage.painter.scale
    assert harness.screenshot().getpixel((x * scale, y * scale))[1] < 200


def test_keys_alone_draw_undo_clear_and_finish(start):
    harness = start("canvas")
    for key in ("4", "RIGHT", "RIGHT", "SHIFT+DOWN", "SHIFT+DOWN", "LEFT", "CTRL+Z"):
        harness.press(key)
    assert [(dab.panel, dab.level) for dab in harness.scene.sheet.visible.values()] == [
        ((column, 7), 3) for column in (12, 13, 14)
    ]
    harness.press("DELETE")
    assert not harness.scene.sheet.visible
    harness.press("CTRL+Z")
    harness.press("F")
    assert len(harness.scene.painting.visible()) == 3


def test_work_in_progress_survives_a_kill(home):
    with open_harness(home, size_px=SMALL, scene="canvas", killed=True) as harness:
        draw(harness, (2, 2), (12, 9), seconds=2)
        harness.press("I")
        harness.wait(1.1)
        inked, taste = (
            dict(harness.scene.sheet.visible),
            harness.scene.sheet.brushes[0].agent.taste(),
        )
    with open_harness(home, size_px=SMALL) as harness:
        assert (harness.scene.sheet.visible, harness.scene.activity.state.prompt) == (inked, "fish")
        assert harness.scene.sheet.brushes[0].agent.taste() == pytest.approx(taste)


def test_a_draft_that_nobody_resumes_is_stored_and_a_broken_one_does_no_harm(home):
    with open_harness(home, size_px=SMALL, scene="canvas", killed=True) as harness:
        draw(harness, (2, 2), (6, 2))
        harness.wait(1.1)
    with open_harness(home, size_px=SMALL, scene="canvas") as harness:
        assert [len(painting.visible()) for painting in paintings(harness)] == [5]
        harness.go("attract")
        harness.services.store.drafts.save("canvas", b"{")
        harness.go("canvas", resumed=True)
        assert not harness.scene.sheet.visible


def test_a_visitor_who_walks_away_has_their_painting_saved_once(start):
    harness = start("canvas", settings={"visit.idle_s": 1, "visit.countdown_s": 1})
    draw(harness, (2, 2), (6, 2))
    harness.withdraw()
    harness.wait_until(lambda: harness.scene.role == "attract", 5)
    assert [len(painting.visible()) for painting in paintings(harness)] == [5]
    assert harness.services.store.drafts.names() == []


def test_the_communal_painting_survives_a_restart_until_staff_hide_it(home):
    for row in (2, 6):
        with open_harness(
            home, size_px=SMALL, scene="canvas", settings={"canvas.communal": True}
        ) as harness:
            draw(harness, (2, row), (6, row))
    with open_harness(home, size_px=SMALL, scene="canvas") as harness:
        assert len(harness.scene.sheet.visible) == 10
        assert "clear" not in [button.name for button in harness.context.controls.buttons]
        works = harness.services.store.works
        works.set_state([works.page()[0].id], "hidden")
        harness.services.store.works.staff_changes += 1
        harness.step()
        assert {row for _, row in harness.scene.sheet.visible} == {2}


def test_a_study_runs_four_drawings_through_a_kill_and_logs_every_move(home):
    settings = {"canvas.study.enabled": True, "canvas.study.moves": 5}

    def one_drawing(harness):
        for _ in range(5):
            harness.press("RIGHT")
        harness.wait_until(lambda: getattr(harness.scene, "is_sealed", False))

    with open_harness(
        home, size_px=SMALL, scene="canvas", settings=settings, killed=True
    ) as harness:
        one_drawing(harness)
    with open_harness(home, size_px=SMALL) as harness:
        for name in ("next", "next", "done"):
            one_drawing(harness)
            harness.click(name)
        assert len(paintings(harness)) == 4
        moves = [
            row
            for row in harness.services.store.study.rows(STUDY_NAME)
            if row.fields["move"] == "right"
        ]
        assert [row.fields["agent"] for row in moves] == ["random"] * 10 + ["adaptive"] * 10
        assert {row.participant for row in moves} == {1}
        harness.go("canvas")
        assert harness.scene.activity.state.trial.participant == 2


def test_every_real_recording_inks_without_gaps_and_presses_nothing(start, real_data):
    harness, inked = start("canvas", size_px=(768, 432)), 0
    for path in sorted((real_data / "hands").glob("*.jsonl")):
        harness.go("canvas")
        scene, frames = harness.scene, read_recording(path)
        shift_s = harness.now_s - frames[0].time_s
        harness.hand.play(frame._replace(time_s=frame.time_s + shift_s) for frame in frames)
        harness.wait_until(lambda: not harness.hand.is_playing)
        harness.withdraw()
        assert (harness.scene, harness.context.controls.presses) == (scene, 0), path.name
        for stroke in scene.sheet.strokes:
            steps = np.abs(np.diff([dab.panel for dab in stroke], axis=0))
            assert steps.max(initial=0) <= 1, path.name
        inked += len(scene.sheet.visible)
    assert inked > 200


def test_a_resting_hand_with_two_millimetres_of_tremor_keeps_its_panel(start):
    harness = start("canvas")
    on_a_corner = HandPose(*place_of(harness, (9.5, 6.5)))
    held = pointing_frames([(harness.now_s, on_a_corner), (harness.now_s + 5, on_a_corner)])
    harness.hand.play(with_noise(held, noise_mm=2))
    harness.wait(5)
    assert len(harness.scene.sheet.visible) == 1
