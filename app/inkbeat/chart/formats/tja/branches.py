"""Choosing the route through a TJA course's branches: the one that a perfect player takes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from inkbeat.chart.formats.numbers import leading_number
from inkbeat.chart.formats.tja.course import HOLDS, TjaLine

BRANCHES = ("N", "E", "M")
"""Normal, expert and master."""
BRANCH_COMMANDS = frozenset((*BRANCHES, "BRANCHSTART", "BRANCHEND", "LEVELHOLD", "SECTION"))


class RoutedLine(NamedTuple):
    """A line of a course, its branch if it is in one, and whether the route leads through it."""

    line: TjaLine
    branch: str
    played: bool


def hardest_route(body: list[TjaLine]) -> Iterator[RoutedLine]:
    """Take the hardest branch of each fork that its condition and `#LEVELHOLD` allow."""
    fork: dict[str, list[TjaLine]] = {}
    branch: list[TjaLine] = []
    taken, limit, is_held, has_rolls = "N", "M", False, False
    for line in [*body, TjaLine(0, "BRANCHEND", "")]:
        done: list[RoutedLine] = []
        if fork and (line.command in ("BRANCHSTART", "BRANCHEND") or line.command in fork):
            taken = _hardest(fork, taken if is_held else limit)
            done = [RoutedLine(each, name, name == taken) for name in fork for each in fork[name]]
            fork = {}
        if line.command in BRANCHES:
            branch = fork[line.command] = []
        elif fork:
            branch.append(line)
        elif line.number:
            done.append(RoutedLine(line, "", True))
        for played in (each.line for each in done if each.played):
            if played.command == "BRANCHSTART":
                limit = _reachable(played.text, has_rolls=has_rolls)
            is_held = is_held or played.command == "LEVELHOLD"
            has_rolls = has_rolls or not (played.command or HOLDS.keys().isdisjoint(played.text))
        yield from done


def _hardest(fork: dict[str, list[TjaLine]], limit: str) -> str:
    allowed = BRANCHES[: BRANCHES.index(limit) + 1]
    return max(fork, key=lambda name: (bool(fork[name]), name in allowed, BRANCHES.index(name)))


def _reachable(condition: str, *, has_rolls: bool) -> str:
    """Read `kind, expert, master`: the accuracy (`p`), roll hits (`r`) or score that each needs.

    Charters force a branch by asking for over 100%, or for roll hits before any roll.
    """
    kind, *needs = condition.lower().split(",")
    best = {"p": 100, "r": math.inf if has_rolls else 0}.get(kind.strip(), math.inf)
    expert, master = (leading_number(each) or 0 for each in [*needs, "", ""][:2])
    return "M" if best >= master else "E" if best >= expert else "N"
