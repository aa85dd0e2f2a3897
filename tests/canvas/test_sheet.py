import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from inkbeat.canvas import make_agent
from inkbeat.canvas import sheet as easel_module
from inkbeat.canvas.painting import Dab, Painting
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.canvas.sheet import BrushSample, Sheet


def new_easel(agent="random", **more):
    return Sheet(CanvasSettings(), [make_agent(agent, hand) for hand in range(2)], **more)


def draw(easel, *points, hand=0, start_s=0.0):
    for number, point in enumerate(points):
        easel.point(hand, BrushSample(*point), start_s + 0.1 * number)
    easel.lift(hand)


def test_the_panel_moved_onto_keeps_the_colour_proposed_for_it():
    easel = new_easel()
    easel.point(0, BrushSample(5.5, 5.5), 0)
    proposed = easel.brushes[0].offer[5]
    (move,) = easel.point(0, BrushSample(6.5, 5.5, level=3), 1)
    assert (move.move, move.weight) == ("right", 1)
    assert easel.visible[6, 5][3:5] == (proposed, 3)


def test_a_border_counts_only_once_it_is_passed_by_three_tenths():
    easel = new_easel()
    draw(easel, (5.5, 5.5), (6.29, 5.5), (4.71, 4.71), (6.29, 6.29))
    assert list(easel.visible) == [(5, 5)]
    draw(easel, (5.5, 5.5), (6.31, 5.5), (5.75, 5.5))
    assert list(easel.visible) == [(5, 5), (6, 5)]


places = st.tuples(st.floats(0, 24), st.floats(0, 14))


@given(st.lists(places, min_size=2, max_size=6))
def test_a_stroke_has_no_gaps_however_fast(points):
    easel = new_easel()
    draw(easel, *points)
    for a, b in pairwise(easel.painting().dabs()):
        assert max(abs(a.column - b.column), abs(a.row - b.row)) == 1


def test_fast_and_filled_in_moves_count_for_little():
    easel = new_easel()
    easel.point(0, BrushSample(1.5, 1.5), 0)
    moves = easel.point(0, BrushSample(9.5, 1.5), 1) + easel.point(0, BrushSample(10.5, 1.5), 1.03)
    assert len(moves) == 9
    assert max(move.weight for move in moves) < 0.05


def test_two_seconds_of_stillness_bring_new_proposals_and_no_ink():
    easel = new_easel()
    easel.point(0, BrushSample(5.5, 5.5), 0)
    offer, dab = easel.brushes[0].offer, easel.visible[5, 5]
    assert easel.point(0, BrushSample(5.6, 5.5), 1.9) == []
    assert [move.move for move in easel.point(0, BrushSample(5.6, 5.5), 2.0)] == ["stay"]
    assert easel.brushes[0].offer != offer
    assert easel.visible == {(5, 5): dab}


def test_no_line_joins_a_lifted_pen_or_a_returning_hand():
    easel = new_easel()
    draw(easel, (1.5, 1.5), (5.5, 1.5, 2, False), (9.5, 1.5))
    draw(easel, (20.5, 9.5))
    assert list(easel.visible) == [(1, 1), (9, 1), (20, 9)]


def test_a_stroke_that_flies_off_the_sheet_reaches_the_edge_and_stops():
    easel = new_easel()
    draw(easel, (21.5, 1.5), (27, 1.5), (27, 9.5), (float("nan"), 3))
    assert list(easel.visible) == [(21, 1), (22, 1), (23, 1)]


def test_undo_uncovers_the_ink_beneath_and_takes_back_a_clear():
    easel = new_easel()
    draw(easel, (1.5, 1.5), (4.5, 1.5))
    first = dict(easel.visible)
    draw(easel, (2.5, 0.5), (2.5, 3.5), start_s=5)
    easel.undo()
    assert easel.visible == first
    easel.clear()
    assert easel.visible == {}
    easel.undo()
    assert easel.visible == first


def test_other_peoples_ink_cannot_be_cleared_or_undone():
    theirs = Dab(0, 2, 1, 7, 3)
    easel = new_easel(ground=Painting(strokes=((theirs,),)))
    draw(easel, (1.5, 1.5), (4.5, 1.5))
    assert easel.visible[2, 1] != theirs
    easel.undo()
    easel.undo()
    easel.clear()
    assert easel.visible == {(2, 1): theirs}


def test_two_hands_draw_at_once_and_learn_apart():
    easel = new_easel("adaptive")
    steps = {1: (0, -1), 3: (-1, 0), 5: (1, 0), 7: (0, 1)}
    for hand in range(2):
        easel.point(hand, BrushSample(6.5 + 10 * hand, 7.5), 0)
    for number in range(1, 40):
        for hand, favourite in enumerate((0, 9)):
            brush = easel.brushes[hand]
            across, down = steps[min(steps, key=lambda s: abs(brush.offer[s] - favourite))]
            x, y = brush.panel[0] + across + 0.5, brush.panel[1] + down + 0.5
            easel.point(hand, BrushSample(x, y), number / 2)
    assert easel.brushes[0].agent.taste()[:2].sum() > 0.7
    assert easel.brushes[1].agent.taste()[8:].sum() > 0.7
    assert all(len({dab.hand for dab in stroke}) == 1 for stroke in easel.strokes)


def test_endless_drawing_keeps_the_picture_but_not_all_of_its_history(monkeypatch):
    monkeypatch.setattr(easel_module, "MAX_DABS", 200)
    easel, chance, expected = new_easel(), random.Random(0), {}
    for number in range(300):
        for move in easel.point(
            0, BrushSample(chance.uniform(0, 24), chance.uniform(0, 14)), number / 9
        ):
            expected[move.panel] = move.ink
    assert {panel: dab.ink for panel, dab in easel.painting().visible().items()} == expected
    assert len(easel.painting().dabs()) < 200 + 2 * 336


def test_dotting_lands_with_the_colour_shown_and_then_offers_others():
    easel = new_easel()
    for column in range(12):
        easel.point(0, BrushSample(column + 0.5, 1.5, pen_down=False), column / 2)
        shown = easel.brushes[0].offer[4]
        easel.point(0, BrushSample(column + 0.5, 1.5), column / 2 + 0.2)
        assert easel.visible[column, 1].ink == shown
    assert len({dab.ink for dab in easel.visible.values()}) > 3
