"""Where the brush's controls lie on the sheet: the palette, the buttons and a ring of proposals."""

import cmath
import math
from dataclasses import dataclass

from inkbeat.canvas.grid import CENTRE, COLOURS

TARGET = 144
"""The width of a swatch or a proposal, for a hand."""
PALETTE_DEPTH = 96
"""A pointer stops at the picture's edge, so for a hand the palette goes on above it."""
BUTTON_WIDTH, BUTTON_HEIGHT = 160, 168
BUTTON_COUNT = 5
RING_RADIUS = 190
_RING_SLOTS = tuple(slot for slot in range(9) if slot != CENTRE)
_RING_STEPS = (
    *(cmath.rect(RING_RADIUS, math.tau * (n / 8 - 0.5)) for n in range(8)),
    *(cmath.rect(RING_RADIUS + TARGET, math.tau * (n / 14 - 0.5)) for n in range(14)),
    *(cmath.rect(RING_RADIUS + 2 * TARGET, math.tau * (n / 20 - 0.5)) for n in range(20)),
)


@dataclass(frozen=True)
class InkLayout:
    """Places are x + iy, in units."""

    width: float
    height: float

    def swatch(self, ink: int) -> complex:
        return complex(self.width / 2 + TARGET * (ink - (COLOURS - 1) / 2), PALETTE_DEPTH / 2 + 6)

    def swatch_at(self, place: complex) -> int | None:
        ink = math.floor((place.real - self.width / 2) / TARGET + COLOURS / 2)
        return ink if place.imag < PALETTE_DEPTH and 0 <= ink < COLOURS else None

    def is_among_controls(self, place: complex) -> bool:
        """Whether it is on the palette, or in the buttons' column, where a button may have gone."""
        return self.swatch_at(place) is not None or place.real > self.width - BUTTON_WIDTH

    def button(self, number: int) -> complex:
        """Return the middle of a button, counted from the top."""
        down = BUTTON_HEIGHT * (number - (BUTTON_COUNT - 1) / 2)
        return complex(self.width - BUTTON_WIDTH / 2, self.height / 2 + down + 20)

    def ring(self, centre: complex) -> dict[int, complex]:
        """Return the places of the eight proposals, by slot. Near an edge they fan out inwards."""
        half = 0.36 * TARGET
        fitting = [
            place
            for place in (centre + step for step in _RING_STEPS)
            if half < place.real < self.width - BUTTON_WIDTH - half
            and PALETTE_DEPTH + half < place.imag < self.height - half
        ]
        return dict(zip(_RING_SLOTS, fitting, strict=False))


def slot_at(ring: dict[int, complex], place: complex) -> int | None:
    return next((slot for slot, at in ring.items() if abs(at - place) < TARGET / 2), None)
