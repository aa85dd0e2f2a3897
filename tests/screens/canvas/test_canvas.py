import numpy as np
import pytest

from inkbeat.canvas.painting import Painting
from inkbeat.canvas.study import STUDY_NAME
from inkbeat.hands.sources import read_recording
from inkbeat.hands.synthetic import Pose, pointing_frames, roughened
from inkbeat.screens.canvas.script import place_of, visit
from inkbeat.screens.rig import open_rig

SMALL = (640, 480)


def draw(rig, *panels, seconds=0.5):
    for panel in panels:
        rig.point(*place_of(rig, panel), seconds)
    rig.wait(0.1)


def paintings(rig):
    store = rig.services.store
    store.flush()
    return [Painting.from_bytes(store.works.data(work.id)) for work in store.works.each()]


@pytest.mark.parametrize("size_px", [SMALL, (768, 432)])
def test_a_hand_reaches_every_border_panel_and_presses_nothing(start, size_px):
    rig = start("canvas", size_px=size_px)
    for corner in ((0, 0), (23, 0), (23, 13), (0, 13), (0, 0)):
        draw(rig, corner, seconds=0.8)
        rig.wait(1.5)
    assert (
        len(rig.scene.easel.visible) == rig.services.stats["panels_inked"] - 1 == 2 * (24 + 14) - 4
    )
    assert rig.context.controls.presses == 0


def test_a_stroke_that_overshoots_onto_a_button_does_not_press_it(start):
    rig = start("canvas", size_px=(768, 432))
    draw(rig, (10, 8), (20, 8))
    x, y = rig.button("clear").box.centre
    rig.point(x / rig.context.area.width, y / rig.context.area.height, 0.2)
    rig.wait(rig.context.config.hands.dwell_s + 0.2)
    assert rig.context.controls.presses == 0


def test_the_way_to_a_button_and_back_leaves_no_ink(start):
    rig = start("canvas", size_px=(768, 432))
    draw(rig, (3, 10), (3, 3), (8, 3))
    rig.wait(0.5)
    drawn = dict(rig.scene.easel.visible)
    x, y = rig.button("idea").box.centre
    rig.point(x / rig.context.area.width, y / rig.context.area.height, 0.7)
    assert len(rig.scene.easel.visible) > len(drawn) + 10
    rig.wait_until(lambda: rig.scene.sitting.prompt, 4)
    assert rig.scene.easel.visible == drawn
    draw(rig, (12, 9))
    rig.wait(0.4)
    assert set(rig.scene.easel.visible) - set(drawn) == {(12, 9)}


def test_a_hand_back_from_a_button_inks_again_even_if_it_never_rests(start):
    rig = start("canvas", size_px=(768, 432))
    rig.dwell("idea")
    inked = rig.services.stats["panels_inked"]
    for turn in np.linspace(0, 9, 150):
        rig.hand.poses = [Pose(0.5 + 0.3 * np.cos(turn), 0.45 + 0.3 * np.sin(turn))]
        rig.step()
    assert rig.services.stats["panels_inked"] > inked + 10


def test_the_way_in_from_draw_again_leaves_no_ink(start):
    rig = start("canvas")
    draw(rig, (2, 2), (6, 2))
    rig.press("F")
    rig.wait_until(lambda: rig.context.controls.buttons)
    rig.dwell("again")
    rig.point(*rig.hand.poses[0][:2], 2, pen_down=True)
    rig.point(*place_of(rig, (12, 3)), 0.7, pen_down=True)
    rig.wait(0.5)
    assert list(rig.scene.easel.visible) == [(12, 3)]


def test_a_key_takes_nothing_back_from_a_hand_that_is_off_the_sheet(start):
    rig = start("canvas", size_px=(768, 432))
    draw(rig, (8, 5), (-3, 5))
    rig.press("I")
    assert len(rig.scene.easel.visible) == 9


def test_depth_picks_four_opacities_and_a_pinch_lifts_the_pen(start):
    rig = start("canvas")
    for level, depth in enumerate((0.1, 0.37, 0.63, 0.9)):
        rig.point(*place_of(rig, (5 * level, 4)), pen_down=False, depth=depth)
        rig.point(*place_of(rig, (5 * level, 4)), pen_down=True)
        rig.point(*place_of(rig, (5 * level, 4)), pen_down=False)
    levels = {panel: dab.level for panel, dab in rig.scene.easel.visible.items()}
    assert levels == {(0, 4): 0, (5, 4): 1, (10, 4): 2, (15, 4): 3}


def test_a_returning_hand_draws_no_line_from_where_it_left(start):
    rig = start("canvas")
    draw(rig, (2, 2))
    rig.withdraw()
    draw(rig, (20, 10))
    assert list(rig.scene.easel.visible) == [(2, 2), (20, 10)]


@pytest.mark.parametrize("two_hands", [True, False])
def test_a_second_hand_draws_its_own_line_or_none(start, two_hands):
    rig = start("canvas", settings={"canvas.two_hands": two_hands})
    draw(rig, (18, 2))
    for row in np.linspace(2, 10, 60).tolist() + [10] * 20:
        left = Pose(*place_of(rig, (4, row)), side="left")
        rig.hand.poses = [Pose(*place_of(rig, (18, row))), left]
        rig.step()
    columns = {(dab.hand, dab.column) for dab in rig.scene.easel.painting().dabs()}
    assert columns == ({(0, 18), (1, 4)} if two_hands else {(0, 18)})


def test_the_mouse_inks_only_while_pressed_and_its_colour_shows_on_the_next_frame(start):
    rig = start("canvas")
    rig.wait(0.5)
    scene = rig.scene
    first, last = (scene.sheet.to_units(scene.layout.sheet, x, 3.5) for x in (2.5, 9.5))
    rig.mouse("move", *last)
    rig.mouse("press", *first, "left")
    rig.mouse("drag", *last, "left")
    assert list(scene.easel.visible) == [(column, 3) for column in range(2, 10)]
    x, y = scene.sheet.to_units(scene.layout.sheet, 5.5, 3.5)
    scale = rig.stage.painter.scale
    assert rig.screenshot().getpixel((x * scale, y * scale))[1] < 200


def test_keys_alone_draw_undo_clear_and_finish(start):
    rig = start("canvas")
    for key in ("4", "RIGHT", "RIGHT", "SHIFT+DOWN", "SHIFT+DOWN", "LEFT", "CTRL+Z"):
        rig.press(key)
    assert [(dab.panel, dab.level) for dab in rig.scene.easel.visible.values()] == [
        ((column, 7), 3) for column in (12, 13, 14)
    ]
    rig.press("DELETE")
    assert not rig.scene.easel.visible
    rig.press("CTRL+Z")
    rig.press("F")
    assert len(rig.scene.painting.visible()) == 3


def test_work_in_progress_survives_a_kill(home):
    with open_rig(home, size_px=SMALL, scene="canvas", killed=True) as rig:
        draw(rig, (2, 2), (12, 9), seconds=2)
        rig.press("I")
        rig.wait(1.1)
        inked, taste = dict(rig.scene.easel.visible), rig.scene.easel.brushes[0].agent.taste()
    with open_rig(home, size_px=SMALL) as rig:
        assert (rig.scene.easel.visible, rig.scene.sitting.prompt) == (inked, "fish")
        assert rig.scene.easel.brushes[0].agent.taste() == pytest.approx(taste)


def test_a_draft_that_nobody_resumes_is_hung_and_a_broken_one_does_no_harm(home):
    with open_rig(home, size_px=SMALL, scene="canvas", killed=True) as rig:
        draw(rig, (2, 2), (6, 2))
        rig.wait(1.1)
    with open_rig(home, size_px=SMALL, scene="canvas") as rig:
        assert [len(painting.visible()) for painting in paintings(rig)] == [5]
        rig.go("attract")
        rig.services.store.drafts.save("canvas", b"{")
        rig.go("canvas", resumed=True)
        assert not rig.scene.easel.visible


def test_a_visitor_who_walks_away_has_their_painting_saved_once(start):
    rig = start("canvas", settings={"visit.idle_s": 1, "visit.countdown_s": 1})
    draw(rig, (2, 2), (6, 2))
    rig.withdraw()
    rig.wait_until(lambda: rig.scene.role == "attract", 5)
    assert [len(painting.visible()) for painting in paintings(rig)] == [5]
    assert rig.services.store.drafts.names() == []


def test_the_communal_painting_survives_a_restart_until_staff_hide_it(home):
    for row in (2, 6):
        with open_rig(
            home, size_px=SMALL, scene="canvas", settings={"canvas.communal": True}
        ) as rig:
            draw(rig, (2, row), (6, row))
    with open_rig(home, size_px=SMALL, scene="canvas") as rig:
        assert len(rig.scene.easel.visible) == 10
        assert not rig.button("clear").enabled
        works = rig.services.store.works
        works.set_state([works.page()[0].id], "hidden")
        rig.services.store.works.staff_changes += 1
        rig.step()
        assert {row for _, row in rig.scene.easel.visible} == {2}


def test_a_study_runs_four_drawings_through_a_kill_and_logs_every_move(home):
    settings = {"canvas.study.enabled": True, "canvas.study.moves": 5}

    def one_drawing(rig):
        for _ in range(5):
            rig.press("RIGHT")
        rig.wait_until(lambda: getattr(rig.scene, "flight", 0) == 1)

    with open_rig(home, size_px=SMALL, scene="canvas", settings=settings, killed=True) as rig:
        one_drawing(rig)
    with open_rig(home, size_px=SMALL) as rig:
        for name in ("next", "next", "done"):
            one_drawing(rig)
            rig.click(name)
        assert len(paintings(rig)) == 4
        moves = [
            row
            for row in rig.services.store.study.rows(STUDY_NAME)
            if row.fields["move"] == "right"
        ]
        assert [row.fields["agent"] for row in moves] == ["random"] * 10 + ["adaptive"] * 10
        assert {row.participant for row in moves} == {1}
        rig.go("canvas")
        assert rig.scene.sitting.trial.participant == 2


def test_the_scripted_visitor_sees_their_taste_learned_and_their_painting_hung(start):
    rig = start("canvas", settings={"display.language": "de"})
    for moment in visit(rig):
        rig.screenshot()
        if moment == "canvas-learning":
            assert rig.scene.easel.brushes[0].agent.taste()[8:].sum() > 0.6
    (painting,) = paintings(rig)
    assert len(painting.visible()) > 100
    assert rig.services.store.works.wall(rig.context.config.works)[0].id == rig.scene.work.id


def test_every_real_recording_inks_without_gaps_and_presses_nothing(start, real_data):
    rig = start("canvas", size_px=(768, 432))
    for path in sorted((real_data / "hands").glob("*.jsonl")):
        rig.go("canvas")
        scene, frames = rig.scene, read_recording(path)
        shift_s = rig.now_s - frames[0].time_s
        rig.hand.play(frame._replace(time_s=frame.time_s + shift_s) for frame in frames)
        rig.wait_until(lambda: not rig.hand.is_playing)
        rig.withdraw()
        assert (rig.scene, rig.context.controls.presses) == (scene, 0), path.name
        for stroke in scene.easel.strokes:
            steps = np.abs(np.diff([dab.panel for dab in stroke], axis=0))
            assert steps.max(initial=0) <= 1, path.name
    assert rig.services.stats["panels_inked"] > 300


def test_a_resting_hand_with_two_millimetres_of_tremor_keeps_its_panel(start):
    rig = start("canvas")
    on_a_corner = Pose(*place_of(rig, (9.5, 6.5)))
    held = pointing_frames([(rig.now_s, on_a_corner), (rig.now_s + 5, on_a_corner)])
    rig.hand.play(roughened(held, noise_mm=2))
    rig.wait(5)
    assert rig.services.stats["panels_inked"] == 1
