"""Restoring a backup. It adds what is missing, and undoes nothing that staff have decided."""

import json
import sqlite3
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from inkbeat.errors import InputError
from inkbeat.files import dated_name, sync
from inkbeat.kiosk.backup import contents
from inkbeat.kiosk.backup.file_restorer import FileRestorer
from inkbeat.kiosk.backup.merging import mend_database, merge_database
from inkbeat.kiosk.backup.progress import OnProgress, ReportingCopier, unreported
from inkbeat.kiosk.backup.scratch import scratch_in
from inkbeat.kiosk.backup.songs import restore_songs
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.inbox_files import waiting_files
from inkbeat.kiosk.store import Work, decisions, seen_files
from inkbeat.kiosk.store.database_file import FILE_NAME, connect, is_intact
from inkbeat.kiosk.store.disk import format_size, free_bytes

# These are joined with what the data folder has, and do not replace it.
_MERGED = ("songs", decisions.FILE_NAME, seen_files.FILE_NAME)
_THREADS = 4


class RestoreResult(NamedTuple):
    """How many works and files were restored, and what could not be."""

    works: int
    files: int
    replaced: Path | None
    """The folder that keeps the files which were replaced."""
    was_damaged: bool
    lost: list[Work]


def restore(
    source: Path, data_folder: Path, config_path: Path, on_progress: OnProgress = unreported
) -> RestoreResult:
    """Check all of the backup first, so that a bad one changes nothing. Inkbeat may be running."""
    with scratch_in(data_folder) as scratch:
        unpacked, kept = (
            scratch / contents.FILES,
            data_folder / dated_name(contents.REPLACED_PATTERN),
        )
        try:
            names = _unpack(source, scratch, on_progress)
        except (zipfile.BadZipFile, zlib.error, EOFError, sqlite3.DatabaseError):
            raise InputError(f"{source}: this is not a backup, or it is damaged") from None
        try:
            was_damaged = mend_database(data_folder, scratch)
            on_progress("Restoring works", None)
            merged = merge_database(
                scratch / FILE_NAME, decisions.DecisionLog(unpacked), data_folder
            )
        except sqlite3.Error as error:
            raise InputError(f"{data_folder / FILE_NAME}: {error}") from None
        files = FileRestorer(unpacked, data_folder, kept)
        restore_songs(files, on_progress)
        seen_files.add_seen_files(data_folder, seen_files.seen_files(unpacked))
        _restore_other_files(files, names)
        if contents.holds_settings(scratch / contents.CONFIG):
            files.restore(scratch / contents.CONFIG, config_path.resolve())
        files.finish()
    replaced = kept if kept.exists() else None
    return RestoreResult(merged.works, files.count, replaced, was_damaged, merged.lost)


def _unpack(source: Path, folder: Path, on_progress: OnProgress) -> list[str]:
    with zipfile.ZipFile(source) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist() if not each.is_dir()}
        if not {contents.MANIFEST, FILE_NAME} <= sizes.keys():
            raise InputError(f"{source}: this zip file is not a backup of Inkbeat")
        # Files are moved into place, but rows pass through SQLite's log into the live database.
        needed = sum(sizes.values()) + 2 * sizes[FILE_NAME]
        if needed > free_bytes(folder):
            raise InputError(f"{source}: restoring needs {format_size(needed)} free on the disk")
        try:
            later = json.loads(archive.read(contents.MANIFEST))["version"] > contents.VERSION
        except (ValueError, KeyError, TypeError):
            raise zipfile.BadZipFile from None
        if later:
            raise InputError(f"{source}: this backup is from a later release; upgrade Inkbeat")
        files = [
            name.removeprefix(contents.FILES) for name in sizes if name.startswith(contents.FILES)
        ]
        files = sorted(filter(contents.includes, files))
        members = [*sizes.keys() & {contents.CONFIG}, *(contents.FILES + name for name in files)]
        total_bytes = sum(sizes[name] for name in (FILE_NAME, *members))
        copier = ReportingCopier("Unpacking the backup", total_bytes, on_progress)
        _extract(archive, FILE_NAME, folder, copier)
        # Checking and syncing take about as long as unpacking, so they go on beside it.
        with ThreadPoolExecutor(_THREADS) as threads:
            jobs = [threads.submit(_check_database, folder / FILE_NAME)]
            jobs += [
                threads.submit(sync, _extract(archive, name, folder, copier)) for name in members
            ]
            on_progress("Checking the backup", None)
            for job in jobs:
                job.result()
    return files


def _extract(archive: zipfile.ZipFile, name: str, folder: Path, copier: ReportingCopier) -> Path:
    """`name` must have passed `contents.includes`, which keeps it inside the folder."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as source, path.open("wb") as target:
        copier.copy(source, target)
    return path


def _check_database(path: Path) -> None:
    """Raise `sqlite3.DatabaseError` if it is damaged, and otherwise migrate it."""
    if not is_intact(path):
        raise sqlite3.DatabaseError
    connect(path).close()


def _restore_other_files(files: FileRestorer, names: list[str]) -> None:
    """A file that waited in the inbox may be a song removed since, so then it is set aside."""
    saved, inbox = Library(files.unpacked), Library(files.data_folder).inbox
    known = decisions.DecisionLog(files.unpacked).latest().values()
    since = {*decisions.DecisionLog(files.data_folder).latest().values()} - {*known}
    has_removed = any((each.subject, each.outcome) == ("song", "deleted") for each in since)
    withheld = set(waiting_files(saved.inbox) if has_removed else ())
    for name in names:
        if (path := files.unpacked / name) in withheld:
            files.restore(path, inbox / "leftover" / path.relative_to(saved.inbox))
        elif name.partition("/")[0] not in _MERGED:
            files.restore(path)
