import pytest

from inkbeat.canvas import make_agent
from inkbeat.canvas.grid import MOVES
from inkbeat.errors import InputError


@pytest.mark.parametrize("name", ["adaptive", "paper", "random"])
def test_a_seed_repeats_nine_colour_numbers(name):
    one, other = make_agent(name, 7), make_agent(name, 7)
    for move in MOVES * 3:
        offer = one.propose()
        assert offer == other.propose()
        assert len(offer) == 9
        assert all(type(colour) is int and 0 <= colour <= 9 for colour in offer)
        one.learn(move)
        other.learn(move)


def test_wrong_names_are_refused_with_the_right_ones():
    with pytest.raises(InputError, match="adaptive, paper or random"):
        make_agent("clever", 0)
    with pytest.raises(InputError, match="up_left"):
        make_agent("random", 0).learn("north")
