from inkbeat.activities.painting.taste_names import BRUSH_NAMING, FavouriteInk


def named(*steps):
    """Each step is the share of the first ink, with the rest on the last, and the evidence."""
    favourite = FavouriteInk(BRUSH_NAMING)
    return [
        favourite.ink
        for share, evidence in steps
        if favourite.update([share, *[0] * 8, 1 - share], evidence)
    ]


def test_a_clear_taste_is_named_once_after_three_choices():
    assert named((0.9, 5), (0.9, 10)) == []
    assert named((0.9, 5), (0.9, 10), (0.9, 15), (0.5, 20), (0.9, 25), (0.9, 30)) == [0]


def test_a_short_run_of_luck_is_not_named():
    assert named((0.9, 30), (0.9, 33), (0.7, 34), (0.9, 36), (0.9, 39)) == []


def test_a_change_of_mind_is_named_too():
    assert named((0.9, 10), (0.9, 15), (0.1, 20), (0.1, 25)) == [0, 9]
