import json
import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def facts(home):
    """Unpack version 1's data folder as `home`, and return what its own release read from it."""
    with tarfile.open(Path(__file__).with_name("version-1.tar.xz")) as archive:
        archive.extractall(home.parent, filter="data")
    return json.loads((home.parent / "facts.json").read_text())
