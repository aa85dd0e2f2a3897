"""A scripted visitor who writes past the threshold, passes bars to the partner and exports."""

from collections.abc import Iterator

from inkbeat.simulation.harness import Harness

_BARS = ("d.k.d.kk", "d.k.ddk.", "d.k.d.kk", "ddk.K...")
_DRUM_KEYS = {"d": 1, "k": 3}


def visit(harness: Harness) -> Iterator[str]:
    """Start in the editor on a blank chart, and end with its `.osz` at `harness.scene.path`."""
    scene, adaptation = harness.scene, harness.services.adaptation
    state, timing = scene.editor.state, scene.editor.document.header.timing
    start_ms, beat_ms = state.cursor_ms, state.tempo.beat_ms
    for tool, beat in (("don", 0), ("don", 2), ("kat", 1)):
        if state.tool != tool:
            harness.dwell(tool)
        place_by_hand(harness, start_ms + beat * beat_ms)
    harness.point(*place_of(harness, start_ms + 2.5 * beat_ms), 0.4)
    harness.wait(0.7)
    yield "editor-in-the-air"

    harness.withdraw()
    harness.press("SHIFT+Q")
    harness.press("SHIFT+Q")
    retrainings, bar = adaptation.retrainings, 0
    max_bars = state.song_span.end_ms / timing.tempo_at(0).bar_ms - 6
    while not (adaptation.is_learning or scene.meter.is_learning) and bar < max_bars:
        _type_bar(harness, _BARS[bar % len(_BARS)])
        bar += 1
        harness.wait(0.3)
        harness.wait_outside(lambda: scene.editor.passes.is_data_current)
        if bar == 6:
            harness.press("UP")
            harness.wait(0.5)
            yield "editor"
            harness.press("DOWN")
    harness.wait_outside(lambda: not adaptation.is_learning)
    if adaptation.policy.strategy == "threshold" and adaptation.retrainings == retrainings:
        raise RuntimeError(f"the partner did not retrain: {adaptation.outcome}")
    harness.press("UP")
    harness.wait(1.5)
    yield "editor-learnt"

    harness.dwell("pass")
    harness.dwell("write_here")
    harness.wait_outside(lambda: not scene.editor.passes.is_writing)
    harness.wait(1.2)
    yield "editor-proposal"
    harness.dwell("keep")
    harness.dwell("export")
    harness.withdraw()
    harness.wait_outside(harness.scene.exported.done)
    harness.wait(1.5)
    yield "editor-export"


def place_of(harness: Harness, time_ms: float) -> tuple[float, float]:
    """Return where a note of that time lies, from 0 to 1 over the picture."""
    area, lane = harness.context.area, harness.scene.lane
    return lane.viewport.x(time_ms) / area.width, lane.layout.note_y / area.height


def place_by_hand(harness: Harness, time_ms: float) -> None:
    document = harness.scene.editor.document
    revision = document.revision
    harness.point(0.5, 0.72, 0.7)
    harness.point(*place_of(harness, time_ms), 0.3)
    harness.wait_until(lambda: document.revision > revision, 5)


def _type_bar(harness: Harness, eighths: str) -> None:
    for letter in eighths:
        if letter in _DRUM_KEYS:
            harness.press(harness.context.config.play.keys[_DRUM_KEYS[letter]])
            harness.wait(0.05)
            continue
        if letter == "K":
            harness.press("4")
            harness.press("ENTER")
        harness.press("RIGHT")
