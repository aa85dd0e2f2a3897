"""Named arrays and a few JSON facts in one versioned `.npz` file."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from inkbeat.errors import InputError
from inkbeat.files import replacing

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError)


def write_archive(
    path: Path, version: int, facts: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    text = json.dumps({"version": version, **facts})
    members: dict[str, Any] = {"facts": np.frombuffer(text.encode(), np.uint8), **arrays}
    with replacing(path) as aside, aside.open("wb") as file:
        np.savez(file, **members)


@contextmanager
def read_archive(
    path: Path, version: int, what: str
) -> Iterator[tuple[dict[str, Any], Mapping[str, np.ndarray]]]:
    """Yield the facts and the arrays. A missing or damaged one becomes an `InputError`."""
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            facts = json.loads(arrays["facts"].tobytes())
            if facts["version"] > version:
                raise InputError(f"{path}: this {what} was written by a newer Inkbeat")
            yield facts, arrays
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise InputError(f"{path}: this is not a {what}, or it is damaged") from error
