"""Simulated visitors, and what an agent proposes to them."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkbeat.canvas import make_agent
from inkbeat.canvas.brush import deliberation
from inkbeat.canvas.grid import COLOURS, DIRECT, MOVES

Visitor = Callable[[int, Sequence[int]], tuple[int, float]]
"""Given the number of the move and the offer, returns the slot taken and the move's weight."""

WANDERING = 0.25
"""The share of moves in which a visitor with a taste goes anywhere."""


class SimulatedVisit(NamedTuple):
    offers: NDArray[np.int_]
    """(move, slot)"""
    inked: NDArray[np.int_]


def with_taste(
    favourites: Sequence[int], chance: random.Random, wandering: float = WANDERING
) -> Visitor:
    """Moves to the direct neighbour closest to a favourite, except when wandering."""

    def answer(_number: int, offer: Sequence[int]) -> tuple[int, float]:
        slots = chance.sample(DIRECT, 4)
        if chance.random() >= wandering:
            slots.sort(key=lambda slot: min(abs(offer[slot] - liked) for liked in favourites))
        return slots[0], 1.0

    return answer


def ignoring_colour(chance: random.Random) -> Visitor:
    return lambda _number, _offer: (chance.choice(DIRECT), 1.0)


def changing(before: Visitor, after: Visitor, at_move: int) -> Visitor:
    return lambda number, offer: (before if number < at_move else after)(number, offer)


def drawing_shapes(when_slow: Visitor, chance: random.Random, *, timed: bool = True) -> Visitor:
    """Sweeps 15 panels in straight lines at 30 a second, then takes 5 slow steps, and so on.

    Unless `timed`, every move weighs the same, as it does through a bare `learn(move)`.
    """
    heading = DIRECT[0]

    def answer(number: int, offer: Sequence[int]) -> tuple[int, float]:
        nonlocal heading
        if number % 20 >= 15:
            return when_slow(number, offer)[0], deliberation(0.5) if timed else 1.0
        if chance.random() < 0.2:
            heading = chance.choice(DIRECT)
        return heading, deliberation(1 / 30) if timed else 1.0

    return answer


def simulate(agent_name: str, seed: int, visitor: Visitor, moves: int) -> SimulatedVisit:
    agent = make_agent(agent_name, seed)
    offers, inked = [], []
    for number in range(moves):
        offer = agent.propose()
        slot, weight = visitor(number, offer)
        agent.learn(MOVES[slot], weight)
        offers.append(offer)
        inked.append(offer[slot])
    return SimulatedVisit(np.array(offers), np.array(inked))


def near(offers: NDArray[np.int_], favourite: int) -> NDArray[np.bool_]:
    """Mark the proposals that are within one step of the favourite."""
    return np.abs(offers - favourite) <= 1


def top_share(colours: NDArray[np.int_]) -> float:
    return float(np.bincount(colours.ravel()).max() / colours.size)


def learning_curve(
    agent_name: str, seeds: Iterable[int], moves: int, change_at: int | None = None
) -> NDArray[np.float64]:
    """Return the share of proposals near the favourite, as (move, slot), over a visitor a seed.

    The favourites go round the ten colours. At `change_at` each moves 3 to 7 colours on.
    """
    hits = []
    switch = moves if change_at is None else change_at
    for seed in seeds:
        chance = random.Random(seed)
        first = seed % COLOURS
        second = (first + chance.randint(3, 7)) % COLOURS
        visitor = changing(with_taste([first], chance), with_taste([second], chance), switch)
        offers = simulate(agent_name, seed, visitor, moves).offers
        hits.append(np.vstack([near(offers[:switch], first), near(offers[switch:], second)]))
    return np.mean(hits, axis=0)
