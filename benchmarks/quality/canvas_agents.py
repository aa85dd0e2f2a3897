"""How well each colour agent learns, on simulated visitors."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.figure import Figure
from inkbeat.canvas.grid import DIRECT
from inkbeat.simulation import visitors
from inkbeat.simulation.visitors import learning_curve, near, simulate, top_share, with_taste

SEEDS = range(70_000, 70_200)
"""The adaptive agent's constants were chosen on seeds below 1,000."""
DISTANT_PAIRS = [(low, high) for low in range(10) for high in range(low + 5, 10)]


def measure(scratch: Path) -> Iterator[Figure]:
    for name in ("adaptive", "paper", "random"):
        for label, value, target in qualities(name, SEEDS):
            yield Figure(f"{name}: {label}", value, "", target if name == "adaptive" else "")
    start = time.process_time()
    simulate("adaptive", 0, with_taste([3], random.Random(0)), 2000)
    yield Figure("adaptive: one move", (time.process_time() - start) / 2, "ms")


def qualities(name: str, seeds: Sequence[int]) -> Iterator[tuple[str, float, str]]:
    curve = learning_curve(name, seeds, 100, change_at=60)
    for label, shares in (("all nine", curve), ("direct four", curve[:, DIRECT])):
        yield f"near the favourite, moves 25–35, {label}", shares[24:35].mean(), "≥ 0.80"
        yield f"moves 30–40 after a change, {label}", shares[89:].mean(), "> 0.60"

    offer_shares, ink_shares, both, lesser = [], [], [], []
    slow: dict[bool, list[float]] = {True: [], False: []}
    for seed in seeds:
        rng, favourite = random.Random(seed), seed % 10
        offer_shares.append(
            top_share(simulate(name, seed, visitors.ignoring_colour(rng), 100).offers)
        )
        ink_shares.append(top_share(simulate(name, seed, with_taste([favourite], rng), 100).inked))
        pair = rng.choice(DISTANT_PAIRS)
        offers = simulate(name, seed, with_taste(pair, rng), 60).offers[40:]
        each = [near(offers, colour).mean() for colour in pair]
        both.append(sum(each))
        lesser.append(min(each))
        for timed, found in slow.items():
            visitor = visitors.drawing_shapes(with_taste([favourite], rng), rng, timed=timed)
            found.append(near(simulate(name, seed, visitor, 160).offers[120:], favourite).mean())
    yield "colour ignored: top colour's share of proposals", float(np.mean(offer_shares)), "≤ 0.30"
    yield "colour ignored: the same, worst visitor", max(offer_shares), "≤ 0.30"
    yield "one favourite: top colour's share of the ink", float(np.mean(ink_shares)), "≤ 0.60"
    yield "two favourites: near either, moves 41–60", float(np.mean(both)), ""
    yield "two favourites: near the less served one", float(np.mean(lesser)), ""
    yield "shapes: near the favourite after 30 slow moves", float(np.mean(slow[True])), ""
    yield "shapes: the same without the moves' speed", float(np.mean(slow[False])), ""
