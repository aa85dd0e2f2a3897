from contextlib import ExitStack

import pytest

from inkbeat.screens.rig import open_rig


@pytest.fixture
def start(home):
    """Start the real stage on a simulated clock, in a small window."""
    with ExitStack() as opened:
        yield lambda scene, **options: opened.enter_context(
            open_rig(home, scene=scene, **{"size_px": (640, 480)} | options)
        )
