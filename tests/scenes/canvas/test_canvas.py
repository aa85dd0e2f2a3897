import numpy as np
import pytest

from inkbeat.canvas.painting import Painting
from inkbeat.canvas.render.exports import to_image
from inkbeat.simulation.hands import HandPose
from inkbeat.simulation.harness import open_harness
from inkbeat.simulation.scripts.canvas import visit

WIDE = (960, 540)


def line(harness, y, left=0.2, right=0.6):
    harness.point(left, y)
    harness.wait(0.4)
    harness.point(right, y)
    harness.wait(0.8)


def rows(strokes):
    return [round(stroke.points[0].y / 1080, 1) for stroke in strokes]


def paintings(harness):
    store = harness.services.store
    store.flush()
    return [Painting.from_bytes(store.works.data(work.id)) for work in store.works.each()]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_screen_shows_the_pixels_of_the_export(start, theme):
    harness = start("canvas", size_px=WIDE, settings={"display.theme": theme})
    harness.draws_every = 9
    line(harness, 0.4)
    line(harness, 0.6)
    harness.press("CTRL+Z")
    harness.withdraw()
    middle = np.s_[100:440, 50:800]
    shown = np.asarray(harness.screenshot(), int)[middle]
    printed = np.asarray(to_image(harness.scene.sheet.painting(), theme=theme, size_px=960))[middle]
    assert np.abs(shown - printed).max() <= 1 and np.ptp(shown) > 150


def test_each_of_two_hands_undoes_and_redoes_only_its_own_stroke(start):
    harness = start("canvas", size_px=WIDE)

    def move(right, left, seconds):
        before = np.array([pose[:2] for pose in harness.hand.poses] or [right, left])
        for share in np.linspace(0, 1, 30):
            one, other = (before + share * (np.array([right, left]) - before)).tolist()
            harness.hand.poses = [HandPose(*one), HandPose(*other, side="left")]
            harness.step()
        harness.wait(seconds)

    move((0.6, 0.3), (0.1, 0.7), 0.1)
    move((0.85, 0.3), (0.1, 0.7), 1)
    move((0.85, 0.3), (0.35, 0.7), 1)
    for name, left in (("undo", [0.7]), ("redo", [0.7, 0.3])):
        x, y = harness.button(name).box.centre
        move((x / 1920, y / 1080), (0.35, 0.7), 1.4)
        assert rows(harness.scene.sheet.strokes) == left


def test_fingers_paint_together_and_a_tap_on_the_palette_changes_the_ink(start):
    harness = start("canvas", size_px=WIDE)
    swatch = harness.scene.activity.pens.layout.swatch(5)
    for action in ("press", "release"):
        harness.mouse(action, swatch.real, swatch.imag, "left", finger=1)
    for action, x in (("press", 300), ("drag", 900), ("release", 900)):
        for finger in (1, 2, 3):
            harness.mouse(action, x, 216 * finger, "left", finger=finger)
    strokes = harness.scene.sheet.strokes
    assert (rows(strokes), strokes[0].ink) == ([0.2, 0.4, 0.6], 5)


def test_a_resting_mouse_is_shown_the_proposals_and_a_click_takes_one(start):
    harness = start("canvas", size_px=WIDE)
    for x in (300, 700):
        harness.mouse("move", x, 500)
    harness.wait(1)
    (pen,) = harness.scene.activity.pens.held.values()
    ink, at = pen.brush.offer[0], pen.ring[0]
    for action in ("press", "release"):
        harness.mouse(action, at.real, at.imag, "left")
    assert (pen.brush.chosen, harness.scene.sheet.has_ink) == (ink, False)


def test_keys_alone_choose_and_paint(start):
    harness = start("canvas")
    for key in ("8", *["RIGHT"] * 3, *["SHIFT+DOWN"] * 3):
        harness.press(key)
        harness.wait(0.1)
    harness.wait(1)
    (stroke,) = harness.scene.sheet.strokes
    assert stroke.ink == 7 and stroke.points[-1].x > stroke.points[0].x + 100


@pytest.mark.parametrize("communal", [False, True])
def test_finish_can_be_taken_back_and_the_painting_is_stored_once(start, communal):
    harness = start("canvas", size_px=WIDE, settings={"canvas.communal": communal})
    line(harness, 0.3)
    harness.dwell("finish")
    harness.wait_until(lambda: harness.context.controls.buttons)
    harness.dwell("keep")
    assert paintings(harness) == []
    harness.point(0.5, 0.5, pen_down=False)
    harness.point(0.2, 0.6, pen_down=True)
    line(harness, 0.6)
    harness.press("F")
    assert [rows(painting.strokes) for painting in paintings(harness)] == [[0.3, 0.6]]
    assert harness.services.stats["strokes"] == 2


def test_the_next_hand_is_offered_a_fresh_sheet_and_its_own_stroke_is_not_left_behind(start):
    harness = start("canvas", size_px=WIDE)
    line(harness, 0.3)
    harness.withdraw()
    harness.wait(1)
    line(harness, 0.8)
    first_visit = harness.context.visit
    harness.dwell("fresh")
    assert harness.context.visit is not first_visit
    assert [rows(painting.strokes) for painting in paintings(harness)] == [[0.3]]
    assert not harness.scene.sheet.has_ink


def test_strokes_and_the_chosen_ink_survive_a_kill(home):
    with open_harness(home, size_px=WIDE, scene="canvas", killed=True) as harness:
        harness.press("5")
        line(harness, 0.3)
        harness.wait(1.1)
        strokes = harness.scene.sheet.strokes
    with open_harness(home, size_px=WIDE) as harness:
        assert (harness.scene.sheet.strokes, harness.scene.sheet.brushes[0].ink) == (strokes, 4)


def test_three_choices_name_a_taste_and_the_stats_count_what_is_on_the_sheet(start):
    harness = start("canvas", size_px=WIDE)
    for key in "888":
        harness.press(key)
    for _ in range(2):
        line(harness, 0.25, 0.11, 0.49)
    harness.scene.save_draft()
    assert harness.services.stats == {"tastes_named": 1, "strokes": 2, "panels_inked": 10}


def test_the_demos_visitor_paints_a_boat_on_a_portrait_picture_too(start):
    harness = start("canvas", size_px=(270, 480), settings={"display.language": "de"})
    assert list(visit(harness))[-1] == "canvas-wall"
    assert [len(painting.strokes) for painting in paintings(harness)] == [8]


def test_proposals_leave_a_mouse_that_is_left_alone_or_lies_among_the_buttons(start):
    harness = start("canvas", size_px=WIDE)

    def has_ring_at(x, y):
        harness.mouse("move", 300, 300)
        harness.mouse("move", x, y)
        harness.wait(1)
        return any(pen.ring for pen in harness.scene.activity.pens.held.values())

    assert not has_ring_at(1840, 560)
    assert has_ring_at(900, 560)
    harness.wait(6)
    assert not any(pen.ring for pen in harness.scene.activity.pens.held.values())


def test_a_blank_sheet_asks_for_a_hand_then_for_an_open_one_and_then_for_a_rest(start):
    harness = start("canvas", size_px=WIDE)
    words, caption = harness.context.words, harness.scene._caption
    harness.wait(0.6)
    assert caption._text == words("attract.invite")
    harness.point(0.5, 0.5, 1, pen_down=False)
    assert caption._text == words("tip.open")
    harness.point(0.5, 0.5, 1, pen_down=True)
    assert caption._text == words("tip.begin")
