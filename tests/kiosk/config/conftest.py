import pytest


@pytest.fixture
def path(home):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text("# Lautstärke für den Saal\n[audio]\nvolume = 0.25 # leise\n")
    return home / "config.toml"
