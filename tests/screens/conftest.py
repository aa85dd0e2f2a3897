import shutil
from contextlib import ExitStack

import pytest

from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.builtin import ensure_built_in
from inkbeat.screens.rig import open_rig


@pytest.fixture
def start(home):
    """Start the real stage on a simulated clock, in a small window."""
    with ExitStack() as opened:
        yield lambda scene, **options: opened.enter_context(
            open_rig(home, scene=scene, **{"size_px": (640, 480)} | options)
        )


@pytest.fixture(scope="session")
def prepared_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    ensure_built_in(Library(folder))
    return folder


@pytest.fixture
def song(prepared_library, home):
    """The first built-in song, in this test's own library. Pass `songs=[song]` to `start`."""
    shutil.copytree(prepared_library, home, dirs_exist_ok=True)
    return Library(home).songs()[0]
