"""The registry of modes. Each sub-package declares one, with a `MODE` and a `words.toml`."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from inkbeat.modes.mode import Mode

ALL = "both"
"""The value of `visit.mode` that offers every mode."""


@cache
def modes() -> dict[str, Mode]:
    """Return every mode by name, in alphabetical order."""
    names = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return {name: import_module(f"{__name__}.{name}").MODE for name in names}


def mode_folder(name: str) -> Path:
    return Path(import_module(f"{__name__}.{name}").__path__[0])
