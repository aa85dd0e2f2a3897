"""The sheet: a painting in progress, with up to two brushes, undo and clear."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inkbeat.canvas.agents.agent import Agent
from inkbeat.canvas.brush import Brush, BrushMove
from inkbeat.canvas.grid import DEFAULT_STRENGTH, Panel
from inkbeat.canvas.painting import Dab, Painting, Stroke, topmost
from inkbeat.canvas.settings import CanvasSettings

OVERSHOOT = 0.75
"""How far off the sheet, in panels, a brush still draws along its edge."""
PAUSE_MS = 700
STROKE_DABS = 30
"""A pen in the air is seldom lifted, so a pause or this many dabs also ends a stroke, for undo."""
EXIT_STEP_MS = 400
"""The line by which a brush left the sheet begins at its last pause longer than this."""
MAX_DABS = 4000
"""Beyond this, ink that has been painted over is dropped from the history, oldest first."""


class BrushSample(NamedTuple):
    """Where a brush points, in panels from the top left, with its strength and its pen."""

    x: float
    y: float
    strength: int = DEFAULT_STRENGTH
    pen_down: bool = True


class Sheet:
    """The surface that a visitor paints on: its brushes, strokes and visible ink."""

    def __init__(
        self,
        settings: CanvasSettings,
        agents: Sequence[Agent],
        *,
        background: Painting | None = None,
        strokes: Sequence[Stroke] = (),
    ) -> None:
        self.settings, self.grid = settings, (settings.columns, settings.rows)
        self.brushes = [Brush(agent, settings) for agent in agents]
        self.strokes = list(strokes)
        self.revision = 0
        """Counts the changes to `visible` other than the ink of a move."""
        self._cleared: list[Stroke] = []
        self._open_strokes: dict[int, int] = {}  # by brush, the index of the stroke it draws
        self.visible: dict[Panel, Dab] = {}
        self._dab_count = 0
        self._last_ms = -1
        self._zero_s: float | None = None
        self.set_background(background)

    @property
    def can_undo(self) -> bool:
        return bool(self.strokes or self._cleared)

    def set_background(self, background: Painting | None) -> None:
        """Put other people's ink underneath. It can be painted over, but not undone or cleared."""
        fits = background and (background.columns, background.rows) == self.grid
        self.background = background.strokes if background and fits else ()
        self._rebuild()
        self._last_ms = max([self._last_ms, *(dab.time_ms for dab in self.visible.values())])

    def painting(self) -> Painting:
        return Painting(*self.grid, (*self.background, *self.strokes))

    def point(
        self, brush_index: int, sample: BrushSample, now_s: float, *, max_moves: int | None = None
    ) -> list[BrushMove]:
        """Move a brush, and return its moves. `max_moves` lets a study end at its limit."""
        brush = self.brushes[brush_index]
        inside = (
            -OVERSHOOT <= sample.x <= self.settings.columns + OVERSHOOT
            and -OVERSHOOT <= sample.y <= self.settings.rows + OVERSHOOT
        )
        moves = []
        # A stroke that flies off the sheet is still drawn up to the edge.
        if inside or (brush.pen_down and sample.pen_down and abs(sample.x + sample.y) < 1e6):
            for move in brush.follow(sample.x, sample.y, sample.pen_down, now_s):
                moves.append(move)
                if move.ink is not None:
                    time_ms = self._time_ms(now_s)
                    self._ink(Dab(time_ms, *move.panel, move.ink, sample.strength, brush_index))
                if len(moves) == max_moves:
                    break
        if not inside:
            brush.lift()
        if not brush.pen_down:
            self._open_strokes.pop(brush_index, None)
        return moves

    def lift(self, brush_index: int) -> None:
        self.brushes[brush_index].lift()
        self._open_strokes.pop(brush_index, None)

    def undo(self) -> None:
        """Undo the latest stroke or, on a cleared sheet, the clearing."""
        if self.strokes:
            self.strokes.pop()
        else:
            self.strokes, self._cleared = self._cleared, []
        self._rebuild()

    def remove_exit_line(self, brush_index: int) -> None:
        """Remove the straight, unbroken line by which a brush left the sheet to reach a button."""
        own = [dab for stroke in self.strokes[-8:] for dab in stroke if dab.hand == brush_index]
        run = set(_straight_tail(own)[1:])
        self.strokes = _filter_dabs(self.strokes, lambda dab: dab not in run)
        self._rebuild()

    def clear(self) -> None:
        if self.strokes:
            self.strokes, self._cleared = [], self.strokes
            self._rebuild()

    def elapsed_ms(self, now_s: float) -> int:
        """Return the time on the painting's own clock, which starts at its first dab."""
        if self._zero_s is None:
            self._zero_s = now_s - (self._last_ms + 1) / 1000
        return round(1000 * (now_s - self._zero_s))

    def _time_ms(self, now_s: float) -> int:
        # No two dabs share a time, so the times alone say which ink lies on top.
        self._last_ms = max(self._last_ms + 1, self.elapsed_ms(now_s))
        return self._last_ms

    def _ink(self, dab: Dab) -> None:
        index = self._open_strokes.get(dab.hand)
        stroke = () if index is None else self.strokes[index]
        if (
            index is None
            or len(stroke) >= STROKE_DABS
            or dab.time_ms > stroke[-1].time_ms + PAUSE_MS
        ):
            self._open_strokes[dab.hand] = len(self.strokes)
            self.strokes.append((dab,))
        else:
            self.strokes[index] = (*stroke, dab)
        self.visible.pop(dab.panel, None)
        self.visible[dab.panel] = dab
        self._dab_count += 1
        if self._dab_count > MAX_DABS + len(self.visible):
            self._drop_covered_ink()

    def _drop_covered_ink(self) -> None:
        # The background's visible ink is kept even under this visitor's, which may yet be undone.
        beneath = Painting(*self.grid, self.background).visible()
        kept = {*self.visible.values(), *beneath.values()}
        kept.update(self.painting().dabs()[-MAX_DABS // 2 :])
        self.background = tuple(_filter_dabs(self.background, kept.__contains__))
        self.strokes = _filter_dabs(self.strokes, kept.__contains__)
        self._rebuild()
        self._dab_count = min(self._dab_count, MAX_DABS // 2 + len(self.visible))

    def _rebuild(self) -> None:
        dabs = self.painting().dabs()
        self.visible, self._dab_count = topmost(dabs), len(dabs)
        self._open_strokes.clear()
        self.revision += 1


def _filter_dabs(strokes: Sequence[Stroke], keep: Callable[[Dab], bool]) -> list[Stroke]:
    return [left for stroke in strokes if (left := tuple(filter(keep, stroke)))]


def _straight_tail(dabs: Sequence[Dab]) -> Sequence[Dab]:
    """Return the dabs that run straight at the final one, from the last turn or pause on."""
    places = [complex(*dab.panel) - complex(*dabs[-1].panel) for dab in dabs]
    first = len(dabs) - 1
    while first > 0:
        start = places[first - 1]
        if (
            abs(start - places[first]) > 1.5
            or abs(start) <= abs(places[first])
            or any(abs((place / start).imag * start) > 1.2 for place in places[first:])
        ):
            break
        first -= 1
        if dabs[first + 1].time_ms - dabs[first].time_ms > EXIT_STEP_MS:
            break
    return dabs[first:]
