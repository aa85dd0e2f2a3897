"""The demo's canvas script: a visitor paints a boat, choosing warm sails and a blue sea."""

from collections.abc import Iterator, Sequence

from inkbeat.canvas.grid import DIRECT, Panel, neighbour
from inkbeat.simulation.harness import Harness

_SAILS = {(column, row) for row in range(1, 9) for column in range(12, 13 + (6 * row) // 8)} | {
    (column, row) for row in range(4, 9) for column in range(14 - row, 11)
}
_HULL = {(column, row) for row in (10, 11) for column in range(row - 5, 29 - row)}
_DEPTHS = (0.12, 0.38, 0.62, 0.88)
"""The hand's depth for each strength of ink."""


def visit(harness: Harness) -> Iterator[str]:
    """Start on the canvas, and end on the wall."""
    harness.go("canvas", seed=4)
    if harness.scene.sheet.settings.prompts and not harness.scene.activity.state.trial:
        for _ in range(3):
            harness.dwell("idea")
    _sweep(harness, [(13, 4)], strength=3)
    yield "canvas-begin"
    _fill(harness, _SAILS, favourite=9, strength=3)
    yield "canvas-learning"
    for start in ((2, 2), (19, 4)):
        _sweep(harness, [start, (start[0] + 3, start[1])], strength=0)
    _fill(harness, _HULL, favourite=0, strength=3)
    _sweep(harness, [(0, 12), (23, 12)], strength=1)
    _sweep(harness, [(21, 13), (14, 13)], strength=0)
    _sweep(harness, [(10, 13), (2, 13)], strength=0)
    _lift(harness)
    harness.point(*place_of(harness, (3, 6)), 0.6, pen_down=False, depth=_DEPTHS[2])
    harness.wait(0.4)
    yield "canvas"
    harness.dwell("finish")
    harness.wait(2.5)
    yield "canvas-time-lapse"
    harness.wait_until(lambda: harness.scene.shrink_progress == 1)
    harness.withdraw()
    yield "canvas-wall"


def place_of(harness: Harness, panel: Panel) -> tuple[float, float]:
    """Return the middle of a panel, from 0 to 1 over the picture."""
    x, y = harness.scene.view.centre_of(harness.scene.layout.sheet, panel)
    return x / harness.context.area.width, y / harness.context.area.height


def _lift(harness: Harness) -> None:
    harness.hand.poses = [pose._replace(pen_down=False) for pose in harness.hand.poses]
    harness.wait(0.2)


def _sweep(harness: Harness, panels: Sequence[Panel], strength: int) -> None:
    """Go to the first panel with the pen up, and draw on through the others."""
    _lift(harness)
    harness.point(*place_of(harness, panels[0]), 0.4, pen_down=False, depth=_DEPTHS[strength])
    harness.point(*place_of(harness, panels[0]), 0.45, pen_down=True)
    for panel in panels[1:]:
        harness.point(*place_of(harness, panel), 1.0)
    harness.wait(0.15)


def _fill(harness: Harness, shape: set[Panel], favourite: int, strength: int) -> None:
    """Fill a shape slowly, stepping onto the colour nearest the favourite, new panels first."""
    sheet = harness.scene.sheet
    brush = sheet.brushes[0]

    def unfinished() -> list[Panel]:
        inked = sheet.visible
        return sorted(p for p in shape if p not in inked or abs(inked[p].ink - favourite) > 3)

    for _ in range(2 * len(shape)):
        if not (todo := unfinished()):
            return
        here = brush.panel or todo[0]
        steps = {neighbour(here, slot): abs(brush.offer[slot] - favourite) for slot in DIRECT}
        if here in shape and any(panel in todo for panel in steps):
            inside = [panel for panel in steps if panel in shape]
            best = min(inside, key=lambda panel: steps[panel] - 1.5 * (panel in todo))
            harness.point(*place_of(harness, best), 0.15)
            harness.wait(0.22)
        else:
            nearest = min(todo, key=lambda p: abs(p[0] - here[0]) + abs(p[1] - here[1]))
            _sweep(harness, [nearest], strength)
