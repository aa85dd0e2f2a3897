"""Reading text as people save it, and writing files that survive a power cut."""

import codecs
import errno
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inkbeat.errors import InputError

NOT_UNICODE = "the title or artist is not stored as Unicode, so it may be garbled"


def is_unicode(data: bytes) -> bool:
    """Whether `decode_text` is sure of these bytes: they are UTF-8, or have a byte order mark."""
    marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
    return data.startswith(marks) or data.decode(errors="ignore").encode() == data


def decode_text(data: bytes, name: str, *, japanese_first: bool = False) -> str:
    """Return the text of a file saved as UTF-8, UTF-16, Windows Western or Shift-JIS.

    A byte order mark decides, or else the first encoding that fits. Statistical detectors misread
    short titles, even in UTF-8: chardet, chardetng and charset-normalizer each miss one Japanese
    title in seven. A few short texts fit both of the last two encodings, hence the choice.
    """
    if not data:
        return ""  # Beautiful Soup would print a warning.
    from bs4.dammit import UnicodeDammit

    legacy = ["cp932", "cp1252"] if japanese_first else ["cp1252", "cp932"]
    text = UnicodeDammit(data, user_encodings=["utf-8", *legacy]).unicode_markup
    if text is None or 10 * text.rstrip("\0").count("\0") > len(text):
        raise InputError(f"{name}: this is not a text file; save it as UTF-8")
    return text


def refuse_existing(path: Path, *, force: bool) -> None:
    """Refuse an output that would replace something, unless the user gave `--force`."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder")
    if not force and (path.exists() or path.is_symlink()):
        raise InputError(f"{path}: the file exists; add --force to replace it")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path beside `path` to write to; on success sync it and rename it into place."""
    if path.parent.is_file():
        raise NotADirectoryError(errno.ENOTDIR, "this is a file, not a folder", str(path.parent))
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.part{path.suffix}")
    try:
        yield temporary
        sync(temporary)
        temporary.replace(path)
        sync(path.parent)
    except OSError as error:
        if str(error.filename) == str(temporary):
            error.filename = str(path)
        raise
    finally:
        # On a read-only stick this fails too, and would hide the first error.
        with suppress(OSError):
            temporary.unlink()


def write_durably(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Write a file so that a power cut leaves either the old one or the new one, whole."""
    with replacing(path) as temporary:
        temporary.touch(mode)
        temporary.write_bytes(data)


def copy_durably(source: Path, target: Path) -> None:
    with replacing(target) as temporary:
        shutil.copyfile(source, temporary)


def move_durably(source: Path, target: Path) -> None:
    with replacing(target) as temporary:
        shutil.move(source, temporary, shutil.copyfile)


def dated_name(pattern: str) -> str:
    """Return a glob pattern with the date and time in place of its `*`."""
    return pattern.replace("*", time.strftime("%Y-%m-%d-%H%M%S"))


def sync(path: Path) -> None:
    """Wait until a file, or the names in a folder, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
