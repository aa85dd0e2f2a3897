"""The ghost hand in the panels style, which traces a motif and takes the inks that it is given."""

from collections.abc import Iterator

from inkbeat.activities.painting.ghost import HandMotion, ghost_hand
from inkbeat.activities.painting.panel_pens import PanelPens
from inkbeat.activities.painting.state import PaintingState
from inkbeat.canvas.brush_motifs import SAMPLE_S, MotifLine, traced
from inkbeat.canvas.grid import COLUMNS, OPACITIES, ROWS
from inkbeat.canvas.painting import PANEL_UNITS, PanelPainting
from inkbeat.canvas.panel_motifs import panel_painting
from inkbeat.canvas.panel_sheet import PanelSheet
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.tracker import HandTracker

SPEED = 9 * PANEL_UNITS
"""A careful visitor's. Most draw 15 panels a second."""
SETTLE_S, PINCH_S = 0.55, 0.15
_SHEET_SHARE = 0.7
"""How much of the picture's width and height the sheet takes."""


def ghost_panels(seed: int, settings: CanvasSettings) -> PanelPainting:
    """Return what the hand gets through a visitor's tracker, pens and agent."""
    settings = settings.model_copy(update={"columns": COLUMNS, "rows": ROWS})
    state, calibration = PaintingState(settings, seed), HandCalibration.default()
    sheet = state.sheet
    assert isinstance(sheet, PanelSheet)
    pens, tracker = PanelPens(state, sheet), HandTracker(HandsSettings(), calibration)
    for number, (place, depth, pinch) in enumerate(_steps(panel_painting(seed, sheet.palette))):
        now_s, panels = number * SAMPLE_S, place / PANEL_UNITS
        x, y = (
            0.5 + _SHEET_SHARE * (at - 0.5) for at in (panels.real / COLUMNS, panels.imag / ROWS)
        )
        frame = SensorFrame(now_s, (ghost_hand(x, y, depth, pinch),))
        for pointer in tracker.update([frame], now_s):
            x, y = (0.5 + (at - 0.5) / _SHEET_SHARE for at in (pointer.x, pointer.y))
            pens.on_pointer(pointer, x * COLUMNS, y * ROWS, now_s)
        pens.update(tracker.pointers, now_s)
    return sheet.painting()


def _steps(motif: PanelPainting) -> Iterator[tuple[complex, float, float]]:
    """Yield the fingertip's place and depth, and its pinch, which lifts the pen."""
    script = HandMotion(0j, 0)
    for stroke, line in zip(motif.strokes, motif.lines(), strict=True):
        places, depth = (line @ [1, 1j]).tolist(), (stroke[0].level + 0.5) / len(OPACITIES)
        yield from ((*step, 1.0) for step in script.reach(places[0], depth))
        yield from ((*step, 0.0) for step in script.rest(SETTLE_S))
        if len(places) > 1:
            for sample in traced(MotifLine(0, places, SPEED, depth)):
                yield *script.step(sample.place, depth), 0.0
        yield from ((*step, 0.0) for step in script.rest(PINCH_S))
        yield from ((*step, 1.0) for step in script.rest(PINCH_S))
