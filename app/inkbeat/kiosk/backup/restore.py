"""Restoring a backup. It adds what is missing and deletes nothing."""

import filecmp
import json
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from inkbeat.errors import InputError
from inkbeat.files import copy_durably, dated_name
from inkbeat.kiosk.backup import contents
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import DAMAGED_PATTERN, FILE_NAME, connect, is_intact
from inkbeat.kiosk.store.disk import format_size, free_bytes


class RestoreResult(NamedTuple):
    """How many works and files were restored."""

    works: int
    files: int
    replaced: Path | None
    """The folder that keeps the files which were replaced."""


def restore(source: Path, data_folder: Path, config_path: Path) -> RestoreResult:
    """Check all of the backup first, so that a bad one changes nothing. Inkbeat may be running."""
    data_folder.mkdir(parents=True, exist_ok=True)
    kept = data_folder / dated_name(contents.REPLACED_PATTERN)
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=data_folder) as scratch:
        unpacked = Path(scratch)
        try:
            names = _unpack(source, unpacked)
            connect(unpacked / FILE_NAME).close()
            if not is_intact(unpacked / FILE_NAME):
                raise sqlite3.DatabaseError
        except (zipfile.BadZipFile, zlib.error, EOFError, sqlite3.DatabaseError):
            raise InputError(f"{source}: this is not a backup, or it is damaged") from None
        try:
            works = _merge(unpacked / FILE_NAME, data_folder)
        except sqlite3.Error as error:
            raise InputError(f"{data_folder / FILE_NAME}: {error}") from None
        # A song's record comes after the files that it names.
        names.sort(key=lambda name: name.endswith("/song.json"))
        files = sum(
            _restore_file(unpacked / contents.FILES / name, data_folder / name, kept / name)
            for name in names
        )
        if contents.holds_settings(unpacked / contents.CONFIG):
            files += _restore_file(
                unpacked / contents.CONFIG, config_path.resolve(), kept / contents.CONFIG
            )
    return RestoreResult(works, files, kept if kept.exists() else None)


def _unpack(source: Path, folder: Path) -> list[str]:
    with zipfile.ZipFile(source) as archive:
        members = [each for each in archive.infolist() if not each.is_dir()]
        names = {each.filename for each in members}
        if not {contents.MANIFEST, FILE_NAME} <= names:
            raise InputError(f"{source}: this zip file is not a backup of Inkbeat")
        # Each file is there twice for a moment: unpacked, and in its place.
        needed = 2 * sum(each.file_size for each in members)
        if needed > free_bytes(folder):
            raise InputError(f"{source}: restoring needs {format_size(needed)} free on the disk")
        try:
            later = json.loads(archive.read(contents.MANIFEST))["version"] > contents.VERSION
        except (ValueError, KeyError, TypeError):
            raise zipfile.BadZipFile from None
        if later:
            raise InputError(f"{source}: this backup is from a later release; upgrade Inkbeat")
        files = [
            name.removeprefix(contents.FILES) for name in names if name.startswith(contents.FILES)
        ]
        files = sorted(filter(contents.includes, files))
        wanted = names & {FILE_NAME, contents.CONFIG} | {contents.FILES + name for name in files}
        archive.extractall(folder, wanted)
    return files


def _merge(saved: Path, data_folder: Path) -> int:
    """Add the rows that the live database lacks, and return how many works those are."""
    live = data_folder / FILE_NAME
    Store(data_folder).close()  # Creates it, and renames one that cannot be opened.
    if not is_intact(live):
        return _overwrite(live, saved)
    with closing(connect(live)) as connection:
        connection.execute("ATTACH ? AS saved", (str(saved),))
        tables = connection.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'")
        with connection:
            names = [name for (name,) in tables]
            connection.execute("BEGIN IMMEDIATE")
            copy = "INSERT OR IGNORE INTO main.{0} SELECT * FROM saved.{0} ORDER BY rowid"
            return {name: connection.execute(copy.format(name)).rowcount for name in names}["works"]


def _overwrite(live: Path, saved: Path) -> int:
    """Replace the contents and not the file, which other processes hold open."""
    kept = dated_name(DAMAGED_PATTERN)
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            copy_durably(live.with_name(live.name + suffix), live.with_name(kept + suffix))
    with closing(connect(saved)) as source, closing(connect(live)) as target:
        source.backup(target)
        works: int = target.execute("SELECT count(*) FROM works").fetchone()[0]
    return works


def _restore_file(source: Path, target: Path, kept: Path) -> bool:
    if target.exists():
        if filecmp.cmp(source, target, shallow=False):
            return False
        copy_durably(target, kept)
    copy_durably(source, target)
    return True
