"""A painting as the strokes that made it, and its stored form."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, NamedTuple

from pydantic import Field

from inkbeat.canvas.grid import COLOURS, OPACITIES, Panel
from inkbeat.canvas.settings import MAX_COLUMNS, MAX_ROWS
from inkbeat.canvas.stored import decode, encode


class Dab(NamedTuple):
    """The ink laid on one panel. It is stored as an array, in the order of these fields."""

    time_ms: Annotated[int, Field(ge=0)]
    column: Annotated[int, Field(ge=0)]
    row: Annotated[int, Field(ge=0)]
    ink: Annotated[int, Field(ge=0, lt=COLOURS)]
    level: Annotated[int, Field(ge=0, lt=len(OPACITIES))]
    """The ink's strength."""
    hand: Annotated[int, Field(ge=0, le=1)] = 0
    """The index of the brush."""

    @property
    def panel(self) -> Panel:
        return self.column, self.row


Stroke = tuple[Dab, ...]


@dataclass(frozen=True)
class Painting:
    """An immutable painting: the size of its grid, and its strokes of dabs."""

    columns: Annotated[int, Field(ge=1, le=MAX_COLUMNS)] = 24
    rows: Annotated[int, Field(ge=1, le=MAX_ROWS)] = 14
    strokes: tuple[Stroke, ...] = ()

    def dabs(self) -> list[Dab]:
        """Return every dab in the order of inking; the strokes of two brushes interleave."""
        return sorted(chain(*self.strokes), key=lambda dab: dab.time_ms)

    def visible(self) -> dict[Panel, Dab]:
        """Return the last dab on each inked panel, from the lowest layer to the top one."""
        return topmost(self.dabs())

    def to_bytes(self) -> bytes:
        return encode(self, "painting")

    @classmethod
    def from_bytes(cls, data: bytes) -> "Painting":
        """Read what `to_bytes` wrote. Raises `InputError` for anything else."""
        return decode(data, "painting", cls)

    def __post_init__(self) -> None:
        if any(dab.column >= self.columns or dab.row >= self.rows for dab in chain(*self.strokes)):
            raise ValueError("a dab lies off the sheet")


def topmost(dabs: Sequence[Dab]) -> dict[Panel, Dab]:
    visible: dict[Panel, Dab] = {}
    for dab in dabs:
        panel = dab.panel
        visible.pop(panel, None)
        visible[panel] = dab
    return visible
