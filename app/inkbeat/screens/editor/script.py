"""A scripted visitor who writes past the threshold, passes bars to the partner and exports."""

from collections.abc import Iterator

from inkbeat.screens.rig import Rig

_BARS = ("d.k.d.kk", "d.k.ddk.", "d.k.d.kk", "ddk.K...")
_DRUM_KEYS = {"d": 1, "k": 3}


def visit(rig: Rig) -> Iterator[str]:
    """Start in the editor on a blank chart, and end with its `.osz` at `rig.scene.path`."""
    scene, adaptation = rig.scene, rig.services.adaptation
    desk, timing = scene.desk, scene.desk.document.frame.timing
    start_ms, beat_ms = desk.cursor_ms, timing.tempo_at(desk.cursor_ms).beat_ms
    for tool, beat in (("don", 0), ("don", 2), ("kat", 1)):
        if desk.tool != tool:
            rig.dwell(tool)
        place_by_hand(rig, start_ms + beat * beat_ms)
    rig.point(*place_of(rig, start_ms + 2.5 * beat_ms), 0.4)
    rig.wait(0.7)
    yield "editor-in-the-air"

    rig.withdraw()
    rig.press("SHIFT+Q")
    rig.press("SHIFT+Q")
    retrainings, bar = adaptation.retrainings, 0
    while not (adaptation.is_learning or scene.page.meter.is_learning) and bar < _most_bars(rig):
        _type_bar(rig, _BARS[bar % len(_BARS)])
        bar += 1
        rig.wait(0.3)
        rig.wait_outside(lambda: scene.passing.is_taught)
        if bar == 6:
            rig.press("UP")
            rig.wait(0.5)
            yield "editor"
            rig.press("DOWN")
    rig.wait_outside(lambda: not adaptation.is_learning)
    if adaptation.strategy == "threshold" and adaptation.retrainings == retrainings:
        raise RuntimeError(f"the partner did not retrain: {adaptation.outcome}")
    rig.press("UP")
    rig.wait(1.5)
    yield "editor-learnt"

    rig.dwell("pass")
    rig.dwell("write_here")
    rig.wait_outside(lambda: not scene.passing.is_writing)
    rig.wait(1.2)
    yield "editor-proposal"
    rig.dwell("keep")
    rig.dwell("export")
    rig.withdraw()
    rig.wait_outside(rig.scene.written.done)
    rig.wait(1.5)
    yield "editor-export"


def place_of(rig: Rig, time_ms: float) -> tuple[float, float]:
    """Return where a note of that time lies, from 0 to 1 over the picture."""
    area = rig.context.area
    return rig.scene.view.x(time_ms) / area.width, rig.scene.layout.note_y / area.height


def place_by_hand(rig: Rig, time_ms: float) -> None:
    document = rig.scene.desk.document
    revision = document.revision
    rig.point(0.5, 0.72, 0.7)
    rig.point(*place_of(rig, time_ms), 0.3)
    rig.wait_until(lambda: document.revision > revision, 5)


def _most_bars(rig: Rig) -> float:
    desk = rig.scene.desk
    return desk.song.end_ms / desk.document.frame.timing.tempo_at(0).bar_ms - 6


def _type_bar(rig: Rig, eighths: str) -> None:
    for letter in eighths:
        if letter in _DRUM_KEYS:
            rig.press(rig.context.config.play.keys[_DRUM_KEYS[letter]])
            rig.wait(0.05)
            continue
        if letter == "K":
            rig.press("4")
            rig.press("ENTER")
        rig.press("RIGHT")
