import pytest

from inkbeat.activities.painting.taste_names import taste_name


def taste(blue, red):
    """The rest goes to an ink that is neither."""
    return [blue, 0, 0, 0, 1 - blue - red, 0, 0, 0, 0, red]


@pytest.mark.parametrize(
    ("blue", "red", "before", "after"),
    [
        (0.55, 0.25, None, None),
        (0.6, 0.2, None, "blue"),
        (0.4, 0.6, "blue", "blue"),
        (0.35, 0.35, "blue", None),
        (0.3, 0.7, "blue", "red"),
    ],
)
def test_a_family_is_named_at_60_percent_and_kept_until_clearly_wrong(blue, red, before, after):
    assert taste_name(taste(blue, red), before) == after
