"""One zip file with everything that cannot be made again."""

import json
import os
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from inkbeat.errors import InputError
from inkbeat.files import refuse_existing, replacing
from inkbeat.kiosk.config.file import load_config
from inkbeat.kiosk.config.live import GOOD_NAME
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import FILE_NAME

VERSION = 1
MANIFEST = "inkbeat-backup.json"
CONFIG = "config.toml"
FILES = "files/"
REPLACED_PATTERN = "before-restore-*"
BACKUP_PATTERN = "inkbeat-backup-*.zip"

# Anything else in the data folder is kept, so that new kinds of data are safe from the start.
_LEFT_OUT = (
    *("cache", "demo", "exports", "logs", "console", "config*.toml", "*.sock"),
    *(f"{FILE_NAME}*", "damaged-*", REPLACED_PATTERN),
)


def belongs_in_backup(name: str) -> bool:
    """Judge a path within the data folder. One that leads out of it never belongs."""
    parts = name.split("/")
    plain = all(part and not part.startswith(".") for part in parts)
    left_out = any(fnmatch(parts[0], pattern) for pattern in _LEFT_OUT)
    return plain and not left_out and not fnmatch(parts[-1], BACKUP_PATTERN)


def holds_settings(path: Path) -> bool:
    with suppress(FileNotFoundError, InputError):
        load_config(path)
        return path.stat().st_size > 0
    return False


def back_up(data_folder: Path, config_path: Path, target: Path, *, force: bool = False) -> Path:
    """Write `target`, or a dated file in it unless it ends in .zip. Inkbeat may be running."""
    if not data_folder.is_dir():
        raise InputError(f"{data_folder}: there is no data folder to back up")
    if target.suffix.lower() != ".zip":
        target /= BACKUP_PATTERN.replace("*", time.strftime("%Y-%m-%d-%H%M%S"))
    refuse_existing(target, force=force)
    with (
        replacing(target) as aside,
        zipfile.ZipFile(
            aside, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps({"version": VERSION, "made_s": time.time()}))
        # Beside the target, because a full data disk is one reason to back up.
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            snapshot = Path(scratch, FILE_NAME).absolute()
            with Store(data_folder, strict=True) as store:
                store.database.read("VACUUM INTO ?", str(snapshot))
            archive.write(snapshot, FILE_NAME)
        # While the settings file is broken, the last good one is in force.
        candidates = (config_path, data_folder / GOOD_NAME) if config_path.exists() else ()
        if settings := next(filter(holds_settings, candidates), None):
            archive.write(settings, CONFIG)
        for name in _file_names(data_folder):
            with suppress(FileNotFoundError):  # Removed since it was listed.
                _add(archive, data_folder / name, FILES + name, but=target)
    return target


def _add(archive: zipfile.ZipFile, path: Path, name: str, *, but: Path) -> None:
    if path.is_file() and path.resolve() != but.resolve():
        # Audio is compressed already.
        packing = None if path.suffix in (".json", ".toml") else zipfile.ZIP_STORED
        # A name in the inbox may be any bytes, and a zip file's names are UTF-8.
        archive.write(path, os.fsencode(name).decode(errors="backslashreplace"), packing)


def _file_names(data_folder: Path) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for folder, folders, names in os.walk(data_folder, onerror=refuse, followlinks=True):
        place = Path(folder).relative_to(data_folder)
        folders[:] = [name for name in folders if belongs_in_backup(str(place / name))]
        yield from filter(belongs_in_backup, (str(place / name) for name in sorted(names)))
