import pytest

from inkbeat.activities.jam.composing import learning_outcome


@pytest.mark.parametrize(
    ("with_you", "without_you", "outcome"),
    [
        (0.42, 0.53, "unlike"),
        (0.532, 0.53, "unlike"),
        (0.55, 0.53, "alike"),
        (0.62, 0.53, "learnt"),
    ],
)
def test_learning_is_claimed_only_where_the_cards_show_it(with_you, without_you, outcome):
    assert learning_outcome(with_you, without_you) == outcome
