from functools import partial

import pytest

from inkbeat.ui.drawing.painter import Painter
from tests.activities.round.samples import paired_notes


@pytest.fixture
def game(start, song):
    """Start a scene with one song in the library and no lesson."""
    return lambda scene="songs", **settings: start(
        scene, songs=[song], settings={"play.lesson": False} | settings
    )


@pytest.fixture
def setup(song):
    return partial(paired_notes, song)


@pytest.fixture
def texts_on_screen(monkeypatch):
    """Give a function that draws a frame and returns the size of each line of text."""

    def texts(harness):
        drawn, draw = {}, Painter.text

        def record(painter, text, x, y, size, *args, **options):
            drawn[text] = size
            return draw(painter, text, x, y, size, *args, **options)

        with monkeypatch.context() as patch:
            patch.setattr(Painter, "text", record)
            harness.screenshot()
        return drawn

    return texts
