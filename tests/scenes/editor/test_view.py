import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.scenes.editor.toolbars import EditorToolbars
from inkbeat.scenes.editor.view import EditorView

STEPS = (
    "F 3 K M Q",
    "5 ENTER G RIGHT X",
    "SHIFT+RIGHT SHIFT+RIGHT B SHIFT+RIGHT CTRL+RIGHT",
    "ESCAPE DOWN F CTRL+Z G",
    "T SHIFT+RIGHT ESCAPE MINUS",
    "A COMMA COMMA",
)


@pytest.mark.parametrize("size_px", [(640, 480), (854, 480)])
def test_a_patched_picture_equals_one_painted_from_scratch(start, song, size_px):
    """A new view paints its first lane directly, so this also checks the tiles against that."""
    harness = start(None, songs=[song], size_px=size_px, settings={"partner.strategy": "none"})
    harness.go("editor", song=song, chart=song.chart(Level.HARD))
    scene = harness.scene
    kept = scene.view, scene.toolbars
    for chords in STEPS:
        for chord in chords.split():
            harness.press(chord)
            harness.stage.draw()
        harness.wait(1.5)
        for _ in range(8):
            harness.stage.draw()
        patched, parts = harness.screenshot(), (scene.context, scene.editor, scene.lane)
        scene.toolbars = EditorToolbars(*parts, scene.commands)
        scene.view = EditorView(*parts, scene.toolbars, scene.meter)
        scene.buttons()
        difference = np.abs(np.subtract(patched, harness.screenshot(), dtype=int)).max(axis=2)
        assert np.count_nonzero(difference > 24) == 0, chords
        scene.view, scene.toolbars = kept
