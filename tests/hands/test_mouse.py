from inkbeat.hands.mouse import MousePointer


def test_a_drag_draws_and_a_click_between_two_frames_is_not_lost():
    mouse = MousePointer()
    mouse.moved(0.1, 0.2, 0)
    mouse.pressed(0.1, 0.2, 0)
    mouse.moved(1.5, 0.2, 0)
    mouse.released(1.5, 0.2, 0)
    samples = mouse.update(0)
    assert [(s.x, s.pen_down) for s in samples] == [
        (0.1, False),
        (0.1, True),
        (1, True),
        (1, False),
    ]
    assert {(s.id, s.is_hand) for s in samples} == {(-1, False)}
    assert mouse.update(0) == []


def test_a_touch_arrives_with_the_pen_up_first():
    mouse = MousePointer()
    mouse.pressed(0.1, 0.1, 0)
    mouse.released(0.1, 0.1, 0)
    mouse.update(0)
    mouse.pressed(0.9, 0.9, 1)
    assert [(s.x, s.pen_down) for s in mouse.update(1)] == [(0.9, False), (0.9, True)]


def test_each_notch_of_the_wheel_is_one_of_four_opacities():
    mouse = MousePointer()
    mouse.moved(0.5, 0.5, 0)
    for notches in (-9, 1, 1, 1, 1, -1):
        mouse.wheel(notches, 0)
    assert [int(4 * s.depth) for s in mouse.update(0)] == [2, 0, 1, 2, 3, 3, 2]


def test_a_mouse_that_rests_or_leaves_is_gone_and_returns_as_a_new_pointer():
    mouse = MousePointer()
    mouse.moved(0.5, 0.5, 0)
    mouse.update(9)
    assert mouse.pointers
    mouse.update(11)
    assert not mouse.pointers
    mouse.pressed(0.5, 0.5, 12)
    mouse.left()
    mouse.moved(0.5, 0.5, 13)
    assert (mouse.pointer.id, mouse.pointer.pen_down) == (-3, False)


def test_a_held_button_stays_longer_but_not_for_ever():
    mouse = MousePointer()
    mouse.pressed(0.5, 0.5, 0)
    mouse.update(30)
    assert mouse.pointers
    mouse.update(100)
    assert not mouse.pointers
