"""A painting as the strokes that made it, and its stored form."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from inkbeat.canvas.grid import COLOURS, COLUMNS, OPACITIES, ROWS, Panel
from inkbeat.canvas.palettes import BRUSH_PALETTE, PANEL_PALETTE, Palette
from inkbeat.canvas.settings import MAX_COLUMNS, MAX_ROWS
from inkbeat.canvas.stored import header, json_object, read_fields, validated
from inkbeat.canvas.strokes import MAX_SHEET_SIDE, BrushStroke

PANEL_UNITS = 72
"""The side of a panel when its painting fills the picture."""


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


class Painting(ABC):
    """An immutable painting of either style, as the strokes that made it."""

    palette: Palette

    @staticmethod
    def from_bytes(data: bytes) -> "AnyPainting":
        """Read what `to_bytes` wrote, in this release or an earlier one. Raises `InputError`."""
        return painting_from(read_fields(data, "painting"), "painting")

    def to_bytes(self) -> bytes:
        return self.to_json(header("painting")).encode()

    @abstractmethod
    def to_json(self, head: Mapping[str, object]) -> str:
        """Return a JSON object of `head` and the painting's fields."""

    @abstractmethod
    def inked_panels(self) -> set[Panel]:
        """Return the panels that hold ink. A brush's sheet counts as having 24 by 14."""

    @abstractmethod
    def ink_amounts(self) -> Counter[int]:
        """Return how much there is of each ink, in no particular unit."""

    @abstractmethod
    def lines(self) -> list[NDArray[np.float64]]:
        """Return each stroke's path as rows of x and y, in units."""

    def colours(self) -> list[tuple[str, float]]:
        """Return each ink that is used, as "#rrggbb" with its share, most first."""
        amounts = self.ink_amounts()
        return [(self.palette[ink], n / amounts.total()) for ink, n in amounts.most_common()]


@dataclass(frozen=True)
class PanelPainting(Painting):
    """A painting in the panels style: the size of its grid, and its strokes of dabs."""

    columns: Annotated[int, Field(ge=1, le=MAX_COLUMNS)] = COLUMNS
    rows: Annotated[int, Field(ge=1, le=MAX_ROWS)] = ROWS
    strokes: tuple[Stroke, ...] = ()
    palette: Palette = PANEL_PALETTE

    def dabs(self) -> list[Dab]:
        """Return every dab in the order of inking; the strokes of two brushes interleave."""
        return sorted(chain(*self.strokes), key=lambda dab: dab.time_ms)

    def visible(self) -> dict[Panel, Dab]:
        """Return the last dab on each inked panel, from the lowest layer to the top one."""
        return topmost(self.dabs())

    def to_json(self, head: Mapping[str, object]) -> str:
        return json_object({**head, "style": "panels", **vars(self)})

    def inked_panels(self) -> set[Panel]:
        return {dab.panel for dab in chain(*self.strokes)}

    def ink_amounts(self) -> Counter[int]:
        return Counter(dab.ink for dab in self.visible().values())

    def lines(self) -> list[NDArray[np.float64]]:
        panels = ([dab.panel for dab in stroke] for stroke in self.strokes if stroke)
        return [PANEL_UNITS * (np.array(each) + 0.5) for each in panels]

    def __post_init__(self) -> None:
        if any(dab.column >= self.columns or dab.row >= self.rows for dab in chain(*self.strokes)):
            raise ValueError("a dab lies off the sheet")


@dataclass(frozen=True)
class BrushPainting(Painting):
    """A painting in the brush style: the size of its sheet in units, and its strokes."""

    width: Annotated[int, Field(ge=100, le=MAX_SHEET_SIDE)] = 1920
    height: Annotated[int, Field(ge=100, le=MAX_SHEET_SIDE)] = 1080
    strokes: tuple[BrushStroke, ...] = ()
    palette: Palette = BRUSH_PALETTE

    def to_json(self, head: Mapping[str, object]) -> str:
        fields = {**head, "style": "brush", "width": self.width, "height": self.height}
        fields["palette"] = self.palette
        return json_object(fields, strokes=f"[{','.join(each.json for each in self.strokes)}]")

    def inked_panels(self) -> set[Panel]:
        width, height = (self.width + 1) / COLUMNS, (self.height + 1) / ROWS
        points = chain(*(stroke.points for stroke in self.strokes))
        return {(int(point.x / width), int(point.y / height)) for point in points}

    def ink_amounts(self) -> Counter[int]:
        amounts: Counter[int] = Counter()
        for stroke in self.strokes:
            amounts[stroke.ink] += len(stroke.points)
        return amounts

    def lines(self) -> list[NDArray[np.float64]]:
        return [np.array([(p.x, p.y) for p in stroke.points]) for stroke in self.strokes]

    def __post_init__(self) -> None:
        if len({stroke.seed for stroke in self.strokes}) < len(self.strokes):
            raise ValueError("two strokes have the same seed")


AnyPainting = PanelPainting | BrushPainting


def painting_from(fields: object, kind: str) -> AnyPainting:
    """Return the painting that stored fields describe. Version 1 names no style."""
    if isinstance(fields, dict) and fields.get("style") == "brush":
        return validated(fields, kind, BrushPainting)
    return validated(fields, kind, PanelPainting)


def topmost(dabs: Sequence[Dab]) -> dict[Panel, Dab]:
    visible: dict[Panel, Dab] = {}
    for dab in dabs:
        panel = dab.panel
        visible.pop(panel, None)
        visible[panel] = dab
    return visible
