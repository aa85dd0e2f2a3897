"""Bringing the songs on a USB stick into the library's inbox, each only once."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from inkbeat.files import replacing, write_durably
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.disk_quota import check_disk_quota
from inkbeat.kiosk.library.inbox_files import delivery, files_under
from inkbeat.kiosk.library.sources import SUFFIXES

SEEN_NAME = "stick-songs.json"

_LOOSE_CHARTS = (".tja", ".osu")


class SeenFiles(BaseModel):
    """The files that sticks have brought, so that a song that staff removed does not come back."""

    version: Literal[1] = 1
    files: set[str] = set()


def bring_songs(folder: Path, library: Library) -> int:
    """Copy the files that are new, with those they belong with, and return how many were new."""
    marks = {
        file: _mark(file, folder) for file in files_under(folder) if file.suffix.lower() in SUFFIXES
    }
    seen, seen_path = SeenFiles(), library.data_folder / SEEN_NAME
    # Without the record every file is copied again, and the library skips the duplicates.
    with suppress(OSError, ValueError):
        seen = SeenFiles.model_validate_json(seen_path.read_bytes())
    new = {file for file, mark in marks.items() if mark not in seen.files}
    if new:
        # A chart and its audio can only be added together.
        with_charts = {file.parent for file in marks if file.suffix.lower() in _LOOSE_CHARTS}
        together = with_charts & {file.parent for file in new}
        _copy([file for file in marks if file in new or file.parent in together], folder, library)
        seen.files |= {marks[file] for file in new}
        write_durably(seen_path, seen.model_dump_json().encode())
    return len(new)


def _mark(file: Path, folder: Path) -> str:
    found = file.stat()
    facts = f"{file.relative_to(folder)}\0{found.st_size}\0{found.st_mtime_ns}"
    return hashlib.sha256(os.fsencode(facts)).hexdigest()[:32]


def _copy(files: list[Path], folder: Path, library: Library) -> None:
    with delivery(library.inbox) as aside:
        # The library copies each one before the inbox lets go of it.
        check_disk_quota(aside, 2 * sum(file.stat().st_size for file in files))
        for file in files:
            with replacing(aside / file.relative_to(folder)) as copy:
                shutil.copyfile(file, copy)
