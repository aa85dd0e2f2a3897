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
from inkbeat.files import dated_name, refuse_existing, replacing
from inkbeat.kiosk.backup import contents
from inkbeat.kiosk.config.live import GOOD_NAME
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import FILE_NAME


def back_up(data_folder: Path, config_path: Path, target: Path, *, force: bool = False) -> Path:
    """Write `target`, or a dated file in it unless it ends in .zip. Inkbeat may be running."""
    if not data_folder.is_dir():
        raise InputError(f"{data_folder}: there is no data folder to back up")
    if target.suffix.lower() != ".zip":
        target /= dated_name(contents.BACKUP_PATTERN)
    refuse_existing(target, force=force)
    with (
        replacing(target) as temporary,
        zipfile.ZipFile(
            temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        manifest = {"version": contents.VERSION, "made_s": time.time()}
        archive.writestr(contents.MANIFEST, json.dumps(manifest))
        # Beside the target, because a full data disk is one reason to back up.
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            snapshot = Path(scratch, FILE_NAME).absolute()
            with Store(data_folder, strict=True) as store:
                store.database.read("VACUUM INTO ?", str(snapshot))
            archive.write(snapshot, FILE_NAME)
        # While the settings file is broken, the last good one is in force.
        candidates = (config_path, data_folder / GOOD_NAME) if config_path.exists() else ()
        if settings := next(filter(contents.holds_settings, candidates), None):
            archive.write(settings, contents.CONFIG)
        for name in _file_names(data_folder):
            with suppress(FileNotFoundError):  # Removed since it was listed.
                _add(archive, data_folder / name, contents.FILES + name, excluding=target)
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
        folders[:] = [name for name in folders if contents.includes(str(relative / name))]
        yield from filter(contents.includes, (str(relative / name) for name in sorted(names)))
