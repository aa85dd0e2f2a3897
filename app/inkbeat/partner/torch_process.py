"""Handing a command over to `inkbeat_export`, which the app never imports."""

import json
import os
from typing import NoReturn

from inkbeat.processes import module_command


def exec_torch_command(module: str, **options: object) -> NoReturn:
    """Replace this process, so that signals and the exit status need no passing on."""
    command = module_command(f"inkbeat_export.{module}", json.dumps(options, default=os.fspath))
    os.execv(command[0], command)
