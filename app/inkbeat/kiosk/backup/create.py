"""Writing a backup: one zip file with all the data that cannot be made again."""

import json
import os
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inkbeat.errors import InputError
from inkbeat.files import refuse_existing, replacing
from inkbeat.kiosk.backup.contents import (
    BACKUP_PATTERN,
    CONFIG,
    FILES,
    MANIFEST,
    VERSION,
    belongs_in_backup,
    holds_settings,
)
from inkbeat.kiosk.config.live import GOOD_NAME
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import FILE_NAME


def back_up(data_folder: Path, config_path: Path, target: Path, *, force: bool = False) -> Path:
    """Write `target`, or a dated file in it unless it ends in .zip. Inkbeat may be running."""
    if not data_folder.is_dir():
        raise InputError(f"{data_folder}: there is no data folder to back up")
    if target.suffix.lower() != ".zip":
        target /= BACKUP_PATTERN.replace("*", time.strftime("%Y-%m-%d-%H%M%S"))
    refuse_existing(target, force=force)
    with (
        replacing(target) as temporary,
        zipfile.ZipFile(
            temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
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
                _add(archive, data_folder / name, FILES + name, excluding=target)
    return target


def _add(archive: zipfile.ZipFile, path: Path, name: str, *, excluding: Path) -> None:
    if path.is_file() and path.resolve() != excluding.resolve():
        # Audio is compressed already.
        compression = None if path.suffix in (".json", ".toml") else zipfile.ZIP_STORED
        # A name in the inbox may be any bytes, and a zip file's names are UTF-8.
        archive.write(path, os.fsencode(name).decode(errors="backslashreplace"), compression)


def _file_names(data_folder: Path) -> Iterator[str]:
    def reraise(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for folder, folders, names in os.walk(data_folder, onerror=reraise, followlinks=True):
        relative = Path(folder).relative_to(data_folder)
        folders[:] = [name for name in folders if belongs_in_backup(str(relative / name))]
        yield from filter(belongs_in_backup, (str(relative / name) for name in sorted(names)))
