"""Writing a backup: one zip file with all the data that cannot be made again."""

import json
import os
import sqlite3
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from inkbeat.errors import InputError
from inkbeat.files import dated_name, move_durably, refuse_existing
from inkbeat.kiosk.backup import contents
from inkbeat.kiosk.backup.progress import OnProgress, ReportingCopier, unreported
from inkbeat.kiosk.backup.scratch import scratch_in
from inkbeat.kiosk.backup.snapshot import lost_works, take_snapshot
from inkbeat.kiosk.config.live import GOOD_NAME
from inkbeat.kiosk.store.database_file import DAMAGED_PATTERN, FILE_NAME


class Backup(NamedTuple):
    """A backup's file, and sentences for staff on what it lacks."""

    path: Path
    losses: list[str]


def back_up(
    data_folder: Path,
    config_path: Path,
    target: Path,
    *,
    force: bool = False,
    on_progress: OnProgress = unreported,
) -> Backup:
    """Write `target`, or a dated file in it unless it ends in .zip. Inkbeat may be running.

    A backup with losses never replaces a file, which may hold what was lost. It goes beside it.
    """
    if not data_folder.is_dir():
        raise InputError(f"{data_folder}: there is no data folder to back up")
    if target.suffix.lower() != ".zip":
        target /= dated_name(contents.BACKUP_PATTERN)
    refuse_existing(target, force=force)
    # Beside the target, because a full data disk is one reason to back up.
    with scratch_in(target.parent) as scratch:
        on_progress("Reading works", None)
        losses = _snapshot_database(data_folder, scratch)
        paths = {FILE_NAME: scratch / FILE_NAME}
        # While the settings file is broken, the last good one is in force.
        candidates = (config_path, data_folder / GOOD_NAME) if config_path.exists() else ()
        if settings := next(filter(contents.holds_settings, candidates), None):
            paths[contents.CONFIG] = settings
        for name in _file_names(data_folder):
            if (data_folder / name).resolve() != target.resolve():
                paths[contents.FILES + name] = data_folder / name
        _write_zip(scratch / "new.zip", paths, on_progress)
        if losses and target.exists():
            target = target.with_name(dated_name(contents.BACKUP_PATTERN.replace("*", "*-part")))
        on_progress("Waiting for the disk", None)
        move_durably(scratch / "new.zip", target)
    return Backup(target, losses)


def needed_bytes(data_folder: Path) -> int:
    """Return the most disk space that a backup takes while it is made."""
    database_bytes = _total_bytes(data_folder.glob(f"{FILE_NAME}*"))
    return 2 * database_bytes + _total_bytes(
        data_folder / name for name in _file_names(data_folder)
    )


def _snapshot_database(data_folder: Path, scratch: Path) -> list[str]:
    """Copy the database to `scratch`, and return the losses."""
    is_sound, snapshot = take_snapshot(data_folder, scratch), scratch / FILE_NAME
    with closing(sqlite3.connect(snapshot)) as connection:
        losses = [f"Lost: {work.description}." for work in lost_works(connection)]
        (count,) = connection.execute("SELECT count(*) FROM works").fetchone()
    if losses or not is_sound or any(data_folder.glob(DAMAGED_PATTERN)):
        losses.append(
            f"The stored works have been damaged. Works that could be read and saved: "
            f"{count - len(losses)}. Keep your earlier backups, and restore the latest of them."
        )
    return losses


def _write_zip(target: Path, paths: dict[str, Path], on_progress: OnProgress) -> None:
    copier = ReportingCopier("Saving the backup", _total_bytes(paths.values()), on_progress)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = {"version": contents.VERSION, "made_s": time.time()}
        archive.writestr(contents.MANIFEST, json.dumps(manifest))
        for name, path in paths.items():
            # Audio is compressed already.
            is_packed = name == FILE_NAME or path.suffix in (".json", ".toml")
            archive.compression = zipfile.ZIP_DEFLATED if is_packed else zipfile.ZIP_STORED
            # A name in the inbox may be any bytes, and a zip file's names are UTF-8.
            zip_name = os.fsencode(name).decode(errors="backslashreplace")
            with (
                suppress(FileNotFoundError),  # Removed since it was listed.
                path.open("rb") as source,
                archive.open(zip_name, "w", force_zip64=True) as packed,
            ):
                copier.copy(source, packed)
            if name == FILE_NAME:
                path.unlink()  # The snapshot's space may be needed for the songs.


def _total_bytes(paths: Iterable[Path]) -> int:
    total = 0
    for path in paths:
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total


def _file_names(data_folder: Path) -> Iterator[str]:
    def reraise(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for folder, folders, names in os.walk(data_folder, onerror=reraise, followlinks=True):
        relative = Path(folder).relative_to(data_folder)
        folders[:] = [name for name in folders if contents.includes(str(relative / name))]
        files = (str(relative / name) for name in sorted(names) if Path(folder, name).is_file())
        yield from filter(contents.includes, files)
