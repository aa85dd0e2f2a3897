"""A painting in progress: up to two hands, their ink, undo and clear."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inkbeat.canvas.agents.agent import Agent
from inkbeat.canvas.brush import Brush, BrushMove
from inkbeat.canvas.grid import Panel
from inkbeat.canvas.painting import Dab, Painting, Stroke, topmost
from inkbeat.canvas.settings import CanvasSettings

OVERSHOOT = 0.75
"""How far off the sheet, in panels, a hand still draws along its edge."""
PAUSE_MS = 700
STROKE_DABS = 30
"""A hand in the air seldom lifts, so a pause or this many panels also ends what one undo takes."""
EXIT_STEP_MS = 400
MAX_DABS = 4000
"""Beyond this, ink that has been painted over is dropped from the history, oldest first."""


class BrushSample(NamedTuple):
    """Where a hand points, in panels from the top left of the grid."""

    x: float
    y: float
    level: int = 2
    pen_down: bool = True


class Sheet:
    def __init__(
        self,
        settings: CanvasSettings,
        agents: Sequence[Agent],
        *,
        ground: Painting | None = None,
        strokes: Sequence[Stroke] = (),
    ) -> None:
        self.settings = settings
        self.brushes = [Brush(agent, settings) for agent in agents]
        self.strokes = list(strokes)
        self.restackings = 0
        """Counts the changes to `visible` other than the ink of a move."""
        self._cleared: list[Stroke] = []
        self._open: dict[int, int] = {}  # hand -> the index of the stroke it is drawing
        self.visible: dict[Panel, Dab] = {}
        self._dabs = 0
        self._last_ms = -1
        self._zero_s: float | None = None
        self.set_ground(ground)

    @property
    def can_undo(self) -> bool:
        return bool(self.strokes or self._cleared)

    def set_ground(self, ground: Painting | None) -> None:
        """Put other people's ink underneath. It can be painted over, but not undone or cleared."""
        grid = self.settings.columns, self.settings.rows
        self.ground = ground.strokes if ground and (ground.columns, ground.rows) == grid else ()
        self._restack()
        self._last_ms = max([self._last_ms, *(dab.time_ms for dab in self.visible.values())])

    def painting(self) -> Painting:
        return Painting(self.settings.columns, self.settings.rows, (*self.ground, *self.strokes))

    def point(
        self, hand: int, sample: BrushSample, now_s: float, *, most: int | None = None
    ) -> list[BrushMove]:
        """Follow a hand, and return what it did. `most` caps the moves, for a study's last ones."""
        brush = self.brushes[hand]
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
                    self._ink(Dab(self._time_ms(now_s), *move.panel, move.ink, sample.level, hand))
                if len(moves) == most:
                    break
        if not inside:
            brush.lift()
        if not brush.pen_down:
            self._open.pop(hand, None)
        return moves

    def lift(self, hand: int) -> None:
        self.brushes[hand].lift()
        self._open.pop(hand, None)

    def undo(self) -> None:
        """Take back the latest stroke or, on a cleared sheet, the clearing."""
        if self.strokes:
            self.strokes.pop()
        else:
            self.strokes, self._cleared = self._cleared, []
        self._restack()

    def take_back_exit(self, hand: int) -> None:
        """Remove the straight, unbroken run by which a hand left the sheet to reach a button."""
        own = [dab for stroke in self.strokes[-8:] for dab in stroke if dab.hand == hand]
        run = set(_straight_tail(own)[1:])
        self.strokes = _only(self.strokes, lambda dab: dab not in run)
        self._restack()

    def clear(self) -> None:
        if self.strokes:
            self.strokes, self._cleared = [], self.strokes
            self._restack()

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
        index = self._open.get(dab.hand)
        stroke = () if index is None else self.strokes[index]
        if (
            index is None
            or len(stroke) >= STROKE_DABS
            or dab.time_ms > stroke[-1].time_ms + PAUSE_MS
        ):
            self._open[dab.hand] = len(self.strokes)
            self.strokes.append((dab,))
        else:
            self.strokes[index] = (*stroke, dab)
        self.visible.pop(dab.panel, None)
        self.visible[dab.panel] = dab
        self._dabs += 1
        if self._dabs > MAX_DABS + len(self.visible):
            self._forget_buried_ink()

    def _forget_buried_ink(self) -> None:
        # What shows of the ground is kept even under this visitor's ink, which may yet be undone.
        beneath = Painting(self.settings.columns, self.settings.rows, self.ground).visible()
        kept = {*self.visible.values(), *beneath.values()}
        kept.update(self.painting().dabs()[-MAX_DABS // 2 :])
        self.ground = tuple(_only(self.ground, kept.__contains__))
        self.strokes = _only(self.strokes, kept.__contains__)
        self._restack()
        self._dabs = min(self._dabs, MAX_DABS // 2 + len(self.visible))

    def _restack(self) -> None:
        dabs = self.painting().dabs()
        self.visible, self._dabs = topmost(dabs), len(dabs)
        self._open.clear()
        self.restackings += 1


def _only(strokes: Sequence[Stroke], keep: Callable[[Dab], bool]) -> list[Stroke]:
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
