"""The entry point and error handling of the torch processes behind the model's commands."""

import json
import sys
from collections.abc import Callable

import torch

from inkbeat.errors import InputError

_INTERRUPTED = 130


def print_status(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def run_job(job: Callable[..., None]) -> None:
    """Call `job` with the options that the command passed as one JSON argument."""
    # The networks are too small to gain much from more, and the weights depend on the number.
    torch.set_num_threads(1)
    try:
        job(**json.loads(sys.argv[1]))
    except (InputError, OSError) as error:
        sys.exit(f"inkbeat: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
