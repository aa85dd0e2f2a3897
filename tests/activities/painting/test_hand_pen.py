import cmath

import pytest

from inkbeat.activities.painting.ghost import GhostPainter, minimum_jerk
from inkbeat.activities.painting.ink_pens import InkPens
from inkbeat.activities.painting.state import PaintingState
from inkbeat.canvas.palettes import BRUSH_PALETTE
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.hands.pointer import Pointer


class Visitor:
    """One hand that has come in from below and rested at (500, 500)."""

    def __init__(self, parked=()):
        self.sheet = PaintingState(CanvasSettings(), 0).sheet
        self.pens = InkPens(self.sheet, parked)
        self.place, self.depth, self.pen_down, self.now_s = 900 + 1000j, 0.6, True, 0.0
        self.go(900 + 1000j if parked else 500 + 500j, rest_s=0.4)
        self.pen = self.pens.held[1]

    def go(self, goal, seconds=0.7, rest_s=0.0, depth=0.6):
        start, start_depth, steps = self.place, self.depth, round(60 * seconds)
        for step in range(1, steps + round(60 * rest_s)):
            share = minimum_jerk(min(step / steps, 1))
            self.depth = start_depth + share * (depth - start_depth)
            self.at(start + share * (goal - start))

    def at(self, place):
        self.place, self.now_s = place, self.now_s + 1 / 60
        x, y = place.real, min(place.imag, 1080)
        pointer = Pointer(1, x / 1920, y / 1080, self.depth, self.pen_down, 0.0, self.now_s, True)
        self.pens.on_pointer(pointer, x, y, self.now_s)
        self.pens.update([pointer], self.now_s)

    def ends(self):
        points = [(each.points[0], each.points[-1]) for each in self.sheet.shown()]
        return [complex(p.x, p.y) for pair in points for p in pair]


def about(*places):
    return pytest.approx(list(places), abs=30)


def test_a_hand_inks_from_one_rest_to_the_next_and_travels_with_water():
    visitor = Visitor()
    visitor.go(1200 + 500j, rest_s=2)
    visitor.go(400 + 800j, rest_s=0.4)
    visitor.go(1000 + 900j, rest_s=1)
    assert visitor.ends() == about(500 + 500j, 1200 + 500j, 400 + 800j, 1000 + 900j)
    assert visitor.pen.brush.agent.taste() == pytest.approx([0.1] * 10, abs=0.002)


@pytest.mark.parametrize("way", ["pinch", "pull back"])
def test_a_pinch_or_a_pull_back_ends_a_stroke(way):
    visitor = Visitor()
    visitor.go(1200 + 500j)
    visitor.pen_down = way != "pinch"
    visitor.go(1210 + 510j, 0.3, depth=0.6 if way == "pinch" else 0.05)
    visitor.go(300 + 900j, depth=visitor.depth)
    assert visitor.ends() == about(500 + 500j, 1200 + 500j)


def test_a_shape_that_goes_on_after_a_long_pause_is_one_stroke():
    visitor = Visitor()
    visitor.go(1200 + 500j, rest_s=0.9)
    assert not visitor.sheet.drawing
    visitor.go(1200 + 900j)
    visitor.go(500 + 900j, rest_s=1.5)
    assert visitor.ends() == about(500 + 500j, 500 + 900j)


def test_a_stroke_that_was_undone_in_the_pause_is_not_taken_up_again():
    visitor = Visitor()
    visitor.go(1200 + 500j, rest_s=0.9)
    visitor.sheet.undo()
    visitor.go(1200 + 900j)
    visitor.go(500 + 900j)
    visitor.sheet.redo()
    assert visitor.ends() == about(500 + 500j, 1200 + 500j)


def test_resting_on_a_proposal_takes_it_for_the_strokes_to_come_and_leaves_no_ink():
    visitor = Visitor()
    visitor.go(visitor.place, 0.5)
    ink = visitor.pen.brush.offer[5]
    visitor.go(visitor.pen.ring[5], rest_s=0.7)
    assert not visitor.sheet.has_ink
    for goal, rest_s in ((1500 + 300j, 1), (300 + 900j, 0.4), (900 + 900j, 1)):
        visitor.go(goal, rest_s=rest_s)
    assert [stroke.ink for stroke in visitor.sheet.strokes] == [ink, ink]


def test_a_dash_as_long_as_the_way_to_a_proposal_is_a_stroke_if_begun_at_once():
    visitor = Visitor()
    visitor.go(690 + 500j, 0.3, rest_s=1.2)
    assert visitor.ends() == about(500 + 500j, 690 + 500j)


@pytest.mark.parametrize("goal", ["palette", "button", "away"])
def test_the_way_from_a_stroke_to_anything_else_is_taken_back(goal):
    visitor, layout = Visitor(), Visitor().pens.layout
    visitor.go(1200 + 500j)
    if goal == "palette":
        visitor.go(layout.swatch(3), rest_s=2.5)
        assert visitor.pen.brush.ink == 3
    elif goal == "button":
        visitor.go(layout.button(2), rest_s=1.8)
        visitor.pens.on_button(1, visitor.now_s)
    else:
        visitor.go(1250 + 1500j, 0.4)
        visitor.pens.update([], visitor.now_s)
    assert visitor.ends() == about(500 + 500j, 1200 + 500j)


def test_a_hand_that_the_sensor_loses_in_mid_stroke_keeps_its_ink():
    visitor = Visitor()
    visitor.go(1200 + 300j)
    visitor.pens.update([], visitor.now_s)
    assert visitor.ends() == about(500 + 500j, 1200 + 300j)


def test_a_hand_that_chose_draw_gets_no_ink_where_it_did_but_one_that_circles_does():
    visitor = Visitor(parked=[1])
    visitor.go(visitor.place, 3)
    visitor.go(visitor.place, 2)
    visitor.go(1250 + 650j)
    assert not visitor.pen.loaded_at
    for step in range(150):
        visitor.at(900 + 650j + cmath.rect(350, step / 25))
    assert visitor.sheet.has_ink


def test_the_ghost_hand_paints_a_whole_motif_in_its_inks():
    ghost, now_s = GhostPainter((1920, 1080), BRUSH_PALETTE, 1, 0.0), 0.0
    while not ghost.is_done:
        ghost.update(now_s := now_s + 0.1)
    assert [stroke.ink for stroke in ghost.sheet.strokes] == [5, 1, 2, 3]


def test_a_hesitant_start_towards_a_button_leaves_no_blot_for_undo_to_take():
    visitor = Visitor()
    visitor.go(500 + 555j, 0.4)
    visitor.go(visitor.pens.layout.button(1), rest_s=1.8)
    visitor.pens.on_button(1, visitor.now_s)
    assert not visitor.sheet.has_ink
