import numpy as np
import pytest

from inkbeat.canvas import make_agent
from inkbeat.canvas.grid import MOVES
from inkbeat.canvas.settings import PaperSettings


@pytest.mark.parametrize(
    ("move", "rewards"),
    [
        ("up", {0: 0.5, 1: 1.0, 2: 0.5}),
        ("left", {0: 0.5, 3: 1.0, 6: 0.5}),
        ("right", {2: 0.5, 5: 1.0, 8: 0.5}),
        ("down", {6: 0.5, 7: 1.0, 8: 0.5}),
        ("stay", {4: 1.0}),
        ("down_left", {6: 0.5}),
    ],
)
def test_only_the_bandits_in_the_direction_of_the_move_earn(move, rewards):
    agent = make_agent("paper", 1)
    offer = agent.propose()
    agent.learn(move, 0.02)
    expected = np.zeros((9, 10))
    for slot, reward in rewards.items():
        expected[slot, offer[slot]] = reward
    assert (agent.values == expected).all()


def test_a_value_is_the_mean_of_its_rewards():
    agent = make_agent("paper", 1, paper=PaperSettings(epsilon=0, ties="first", diagonal_reward=2))
    for move in ("up", "up_left", "left"):
        agent.propose()
        agent.learn(move)
    assert agent.values[0, 0] == pytest.approx((0.5 + 2 + 0.5) / 3)


def test_a_fifth_of_the_choices_explore_and_ties_break_at_random():
    agent = make_agent("paper", 2)
    rewarded = agent.propose()[1]
    agent.learn("up")
    offers = np.array([agent.propose() for _ in range(3000)])
    assert (offers[:, 1] == rewarded).mean() == pytest.approx(0.8 + 0.02, abs=0.025)
    assert np.bincount(offers[:, 7]) / 3000 == pytest.approx([0.1] * 10, abs=0.025)


def test_the_control_does_not_depend_on_the_moves():
    one, other = make_agent("random", 3), make_agent("random", 3)
    for move in MOVES:
        assert one.propose() == other.propose()
        one.learn(move)
