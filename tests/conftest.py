import time
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give every test its own data folder and settings file."""
    folder = tmp_path / "home"
    monkeypatch.setenv("INKBEAT_HOME", str(folder))
    monkeypatch.setenv("INKBEAT_CONFIG", str(folder / "config.toml"))
    return folder


@pytest.fixture
def until():
    """Wait until a condition holds, and return its value."""

    def wait(condition, limit_s=60):
        deadline_s = time.monotonic() + limit_s
        while not (result := condition()):
            assert time.monotonic() < deadline_s, "it never happened"
            time.sleep(0.005)
        return result

    return wait


@pytest.fixture(scope="session")
def real_data():
    """The folder of real songs, charts and recordings, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data is not in ../shared/data")
    return folder
