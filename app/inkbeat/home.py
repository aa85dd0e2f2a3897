"""Where the data folder and the settings file are."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Return `INKBEAT_HOME`, else systemd's state directory, else the platform's data folder."""
    named = os.environ.get("INKBEAT_HOME") or os.environ.get("STATE_DIRECTORY")
    return Path(named).expanduser().absolute() if named else user_data_path("inkbeat")


def config_file() -> Path:
    """Return `INKBEAT_CONFIG`, else a checkout's own `config.toml`, else the data folder's."""
    if named := os.environ.get("INKBEAT_CONFIG"):
        return Path(named).expanduser().absolute()
    checkout = Path(__file__).parents[2]
    return (checkout if (checkout / "app" / "inkbeat").is_dir() else data_folder()) / "config.toml"
