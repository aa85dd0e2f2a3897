"""Naming a taste: the family of colours that a visitor is told they like."""

from collections.abc import Sequence

_FAMILIES = {"blue": (0, 3), "violet": (2, 5), "pink": (5, 8), "red": (7, 10)}
"""Runs of inks, as start and stop. A uniform taste gives each a share of 0.3."""
_NAMED_AT = 0.6
_DROPPED_AT = 0.36


def taste_name(taste: Sequence[float], named: str | None) -> str | None:
    """Return the family to name to the visitor, keeping `named` until it is clearly wrong."""
    shares = {name: sum(taste[start:stop]) for name, (start, stop) in _FAMILIES.items()}
    best = max(shares, key=shares.__getitem__)
    if named and shares[named] > _DROPPED_AT and shares[best] < shares[named] + 0.3:
        return named
    return best if shares[best] >= _NAMED_AT else None
