from inkbeat.activities.painting.pens import Pens
from inkbeat.activities.painting.state import PaintingState
from inkbeat.canvas.settings import CanvasSettings
from tests.activities.painting.visitor import hand

MOUSE = hand(-1)._replace(is_hand=False)


def new_pens(*, by_button=False):
    state = PaintingState(CanvasSettings(), 0)
    return Pens(state, by_button=by_button), state.sheet


def holders(pens):
    return {index: pen.pointer_id for index, pen in pens.held.items()}


def run_off_to_the_right(pens):
    """Draw down column 18, turn, and leave the sheet along row 5 by 1.1 s."""
    path = [(18, row) for row in range(1, 6)] + [(column, 5) for column in (*range(19, 24), 26)]
    for step, (column, row) in enumerate(path):
        pens.on_pointer(hand(), column + 0.5, row + 0.5, 0.1 * step + 0.1)


def test_two_hands_keep_their_brushes_and_a_third_waits_for_a_free_one():
    pens, _ = new_pens()
    for pointer_id in (1, 2, 3, 2):
        pens.on_pointer(hand(pointer_id), 5.5, 5.5, 0)
    assert holders(pens) == {0: 1, 1: 2}
    pens.update([hand(2), hand(3)], 0.1)
    pens.on_pointer(hand(3), 9.5, 9.5, 0.2)
    assert holders(pens) == {0: 3, 1: 2}


def test_the_mouse_and_the_keys_share_the_first_brush_and_give_way_to_a_hand():
    pens, sheet = new_pens()
    pens.on_pointer(MOUSE, 2.5, 2.5, 0)
    pens.on_arrow_key(1, 0, 0.1, pen_down=True)
    assert holders(pens) == {0: None}
    pens.on_pointer(hand(), 9.5, 9.5, 0.2)
    pens.on_pointer(MOUSE, 5.5, 5.5, 0.3)
    pens.on_arrow_key(1, 0, 0.4, pen_down=True)
    assert list(sheet.visible) == [(2, 2), (3, 2), (9, 9)]


def test_the_keys_start_in_the_middle_and_stop_at_the_edge():
    pens, sheet = new_pens()
    pens.on_strength_key(0, 0)
    pens.on_arrow_key(-1, 0, 0, pen_down=False)
    for _ in range(9):
        pens.on_arrow_key(0, -1, 0, pen_down=True)
    assert [(dab.panel, dab.level) for dab in sheet.painting().dabs()] == [
        ((11, row), 0) for row in range(7, -1, -1)
    ]


def test_depth_changes_the_strength_only_well_past_a_border():
    pens, _ = new_pens()
    strengths = []
    for depth in (0.45, 0.53, 0.55, 0.47, 0.45):
        pens.on_pointer(hand(depth=depth), 5.5, 5.5, 0)
        strengths.append(pens.held[0].sample.strength)
    assert strengths == [1, 1, 2, 2, 1]


def test_the_buttons_ignore_a_hand_that_has_only_just_left_the_sheet():
    pens, _ = new_pens()
    assert pens.may_press_buttons(0)
    run_off_to_the_right(pens)
    assert not pens.may_press_buttons(1.55)
    assert pens.may_press_buttons(1.65)


def test_a_button_removes_the_line_to_it_unless_it_is_pressed_much_later():
    for pressed_s, columns in ((2, {18}), (5, {*range(18, 24)})):
        pens, sheet = new_pens()
        run_off_to_the_right(pens)
        pens.on_button([1], pressed_s)
        assert {column for column, _ in sheet.visible} == columns


def test_a_hand_back_from_a_button_inks_once_it_rests():
    pens, sheet = new_pens()
    pens.on_pointer(hand(), 26, 5.5, 0)
    pens.on_button([1], 1)
    for x, now_s in ((20.5, 1.1), (15.5, 1.2), (10.5, 1.3), (10.5, 1.6)):
        pens.on_pointer(hand(), x, 5.5, now_s)
    assert not sheet.visible
    pens.update([hand()], 1.7)
    assert list(sheet.visible) == [(10, 5)]


def test_a_hand_that_opened_the_sheet_by_a_button_inks_only_after_moving_away():
    pens, sheet = new_pens(by_button=True)
    for x, now_s in ((5.5, 0), (5.5, 3), (6.5, 3.1), (9.5, 3.2)):
        pens.on_pointer(hand(), x, 5.5, now_s)
    assert not sheet.visible
    pens.update([hand()], 3.6)
    assert list(sheet.visible) == [(9, 5)]
