"""Named arrays and JSON metadata in one versioned `.npz` file."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from inkbeat.errors import InputError
from inkbeat.files import write_durably

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError)


def write_archive(
    path: Path, version: int, metadata: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    write_durably(path, archive_bytes(version, metadata, arrays))


def archive_bytes(
    version: int, metadata: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> bytes:
    text = json.dumps({"version": version, **metadata})
    members: dict[str, Any] = {"facts": np.frombuffer(text.encode(), np.uint8), **arrays}
    np.savez(file := io.BytesIO(), **members)
    return file.getvalue()


@contextmanager
def read_archive(
    source: Path | bytes, version: int, kind: str
) -> Iterator[tuple[dict[str, Any], Mapping[str, np.ndarray]]]:
    """Yield the metadata and the arrays. Raise `InputError` for a missing or damaged `kind`."""
    place = f"{source}: " if isinstance(source, Path) else ""
    try:
        file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
        with file, np.load(file) as arrays:
            metadata = json.loads(arrays["facts"].tobytes())
            if metadata["version"] > version:
                raise InputError(f"{place}this {kind} was written by a newer Inkbeat")
            yield metadata, arrays
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{place}{error.strerror or error}") from error
    except _DAMAGE as error:
        raise InputError(f"{place}this is not a {kind}, or it is damaged") from error
