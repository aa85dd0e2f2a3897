import random

import numpy as np
import pytest

from inkbeat.canvas import make_agent
from inkbeat.canvas.grid import DIRECT
from inkbeat.simulation import visitors
from inkbeat.simulation.visitors import learning_curve, near, simulate, top_share, with_taste

SEEDS = range(2000, 2020)


def test_it_finds_the_favourite_by_move_25_and_follows_a_change():
    curve = learning_curve("adaptive", SEEDS, 100, change_at=60)
    for shares in (curve, curve[:, DIRECT]):
        assert shares[24:35].mean() >= 0.8
        assert shares[89:].mean() > 0.6


def test_colours_stay_varied_for_a_visitor_who_ignores_them():
    for seed in SEEDS:
        visit = simulate("adaptive", seed, visitors.ignoring_colour(random.Random(seed)), 100)
        assert top_share(visit.offers) <= 0.3


@pytest.mark.parametrize("favourite", [0, 5, 9])
def test_a_favourite_does_not_take_over_the_painting(favourite):
    visits = [
        simulate("adaptive", s, with_taste([favourite], random.Random(s)), 80) for s in SEEDS[:5]
    ]
    assert np.mean([top_share(visit.inked) for visit in visits]) <= 0.6
    assert len(np.unique([visit.offers[30:, DIRECT] for visit in visits])) == 10


def test_it_serves_both_of_two_distant_favourites():
    visits = [simulate("adaptive", s, with_taste([1, 8], random.Random(s)), 60) for s in SEEDS]
    lesser = [min(near(visit.offers[40:], colour).mean() for colour in (1, 8)) for visit in visits]
    assert np.mean(lesser) > 0.35


def test_it_finds_the_taste_of_a_visitor_who_chooses_only_when_slow():
    shares = []
    for seed in SEEDS[:10]:
        rng = random.Random(seed)
        visitor = visitors.drawing_shapes(with_taste([seed % 10], rng), rng)
        shares.append(near(simulate("adaptive", seed, visitor, 160).offers[120:], seed % 10).mean())
    assert np.mean(shares) >= 0.8


def test_a_colour_that_lay_off_the_sheet_was_not_turned_down():
    agent = make_agent("adaptive", 0)
    before = agent.taste()
    agent.propose()
    agent.learn("up", hidden=[3, 5, 7])
    assert agent.taste() == pytest.approx(before)
