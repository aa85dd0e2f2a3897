import pytest

from inkbeat.hands.sources.recording import read_recording


@pytest.fixture(scope="session")
def recordings(real_data):
    """Every real recording's frames, by name."""
    found = {path.stem: read_recording(path) for path in (real_data / "hands").glob("*.jsonl")}
    assert len(found) >= 16
    return found
