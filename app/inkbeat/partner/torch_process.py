"""Handing a command over to `inkbeat_export`, which the app never imports."""

import json
import os
import sys
from typing import NoReturn


def exec_torch_command(module: str, **options: object) -> NoReturn:
    """Replace this process, so that signals and the exit status need no passing on."""
    arguments = ["-m", f"inkbeat_export.{module}", json.dumps(options, default=os.fspath)]
    os.execv(sys.executable, [sys.executable, *arguments])
