import pytest


@pytest.fixture
def audio(tmp_path):
    path = tmp_path / "music" / "tune.OGG"
    path.parent.mkdir()
    path.write_bytes(b"sound")
    return path
