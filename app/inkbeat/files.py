"""Reading text as people save it, and writing files that survive a power cut."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inkbeat.errors import InputError


def decode_text(data: bytes, name: str) -> str:
    """Return the text of a file saved as UTF-8, UTF-16, Shift-JIS or Windows Western."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"]).best()
    if match is None:
        raise InputError(f"{name}: this is not a text file")
    return str(match)


def refuse_existing(path: Path, *, force: bool) -> None:
    """Refuse an output that would replace something, unless the user gave `--force`."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder")
    if not force and (path.exists() or path.is_symlink()):
        raise InputError(f"{path}: the file exists; add --force to replace it")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path beside `path` to write to; on success sync it and rename it into place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{uuid.uuid4().hex}.part{path.suffix}")
    try:
        yield aside
        _sync(aside)
        aside.replace(path)
        _sync(path.parent)
    finally:
        aside.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    """Write a file so that a power cut leaves either the old one or the new one, whole."""
    with replacing(path) as aside:
        aside.write_bytes(data)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
