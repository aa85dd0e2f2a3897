"""Adding files, archives and folders to the library. A bad song does not stop the rest."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from inkbeat.audio.container import AUDIO_SUFFIXES, content_id
from inkbeat.audio.tags import read_tags
from inkbeat.chart.formats.archive import entry_path, leaves_folder, open_archive
from inkbeat.errors import InputError
from inkbeat.kiosk.library.catalogue import Library
from inkbeat.kiosk.library.disk_quota import DiskQuotaError, check_disk_quota
from inkbeat.kiosk.library.inbox_files import files_under, is_hidden
from inkbeat.kiosk.library.installing import extend_song, install_song
from inkbeat.kiosk.library.record import SongEntry
from inkbeat.kiosk.library.scratch import scratch_folder
from inkbeat.kiosk.library.sources import (
    PACK_SUFFIX,
    SUFFIXES,
    SongSource,
    UnreadableFile,
    find_sources,
)

_log = logging.getLogger(__name__)


class AddResult(str, Enum):
    """Whether a song was new, got new charts, was there already, or was refused."""

    ADDED = "added"
    EXTENDED = "extended"
    DUPLICATE = "duplicate"
    FAILED = "failed"


class AddOutcome(NamedTuple):
    """The result of adding one song, with a message for staff."""

    path: Path
    result: AddResult
    message: str
    """One line: the song's name and what was done, or the file's name and the cause."""
    files: tuple[Path, ...] = ()
    """The files that it was made from."""


def add_paths(library: Library, paths: Iterable[Path]) -> Iterator[AddOutcome]:
    """Add files, archives and folders, and yield the outcome of each song as it is added."""
    files, failures = gather(paths)
    yield from failures
    yield from add_files(library, files)


def gather(paths: Iterable[Path]) -> tuple[list[Path], list[AddOutcome]]:
    """Return the files to add, and a failure for each path that offers none."""
    files, failures = [], []
    for path in paths:
        found = [file for file in files_under(path) if file.suffix.lower() in SUFFIXES]
        if not path.exists():
            failures.append(failure(path, "there is no such file or folder"))
        elif path.is_dir() and not found:
            failures.append(failure(path, "there are no songs or charts in this folder"))
        else:
            files += found or [path]
    return list(dict.fromkeys(files)), failures


def add_files(
    library: Library, files: Sequence[Path], starting: Callable[[Path], None] = lambda file: None
) -> Iterator[AddOutcome]:
    """Add files, calling `starting` before the long work on each song. `DiskQuotaError` ends it."""
    for source in find_sources(files):
        if isinstance(source, UnreadableFile):
            yield failure(source.file, _cause(source.error, source.file))
        elif isinstance(source, Path):
            yield from _add_pack(library, source, starting)
        else:
            starting(source.files[0])
            yield _try_source(library, source)


def failure(path: Path, cause: str) -> AddOutcome:
    named = cause.startswith(str(path))
    return AddOutcome(path, AddResult.FAILED, cause if named else f"{path}: {cause}", (path,))


def _try_source(library: Library, source: SongSource) -> AddOutcome:
    path = source.files[0]
    try:
        result, message = _add_source(library, source)
    except DiskQuotaError:
        raise
    except Exception as error:
        shown = source.audio if source.audio in source.files else path
        return failure(shown, _cause(error, source.audio))._replace(files=tuple(source.files))
    return AddOutcome(path, result, "; ".join([message, *source.remarks[:1]]), tuple(source.files))


def _add_source(library: Library, source: SongSource) -> tuple[AddResult, str]:
    song_id = content_id(source.audio)
    with library.lock(song_id):
        if song := library.find(song_id):
            added = extend_song(library, song, source.audio, source.sets)
            if not added:
                return AddResult.DUPLICATE, f"{song.title}: already in the library"
            return AddResult.EXTENDED, f"{song.title}: {added} new chart{'s' * (added > 1)}"
        title, artist = read_tags(source.audio)
        suffix = source.audio.suffix.lower()
        audio_name = f"audio{suffix}" if suffix in AUDIO_SUFFIXES else "audio"
        entry = SongEntry(title=title, artist=artist, audio=audio_name)
        record = install_song(library, song_id, entry, source.audio, source.sets)
    count, doubt = len(record.imported), record.analysis.doubt
    charts = f"{count} imported chart{'s' * (count > 1)}" if count else "charts by the partner"
    return AddResult.ADDED, f"{record.title}: {charts}" + (f"; {doubt}" if doubt else "")


def _add_pack(
    library: Library, pack: Path, starting: Callable[[Path], None]
) -> Iterator[AddOutcome]:
    try:
        with scratch_folder(library) as folder:
            starting(pack)
            if not (files := _unpack(pack, folder)):
                yield failure(pack, "there are no songs or charts in this archive")
            for file in files:
                if file.suffix.lower() == PACK_SUFFIX:
                    yield failure(pack, f"it holds another archive, {file.name}; unpack it first")
            files = [file for file in files if file.suffix.lower() != PACK_SUFFIX]
            for inner in add_files(library, files, lambda _: starting(pack)):
                message = inner.message.replace(str(folder), str(pack))
                yield AddOutcome(pack, inner.result, message, (pack,))
    except DiskQuotaError:
        raise
    except (InputError, OSError) as error:
        yield failure(pack, _cause(error, pack))


def _unpack(pack: Path, folder: Path) -> list[Path]:
    """Write a `.zip`'s songs and charts under an empty folder, and return them."""
    with open_archive(pack) as archive:
        check_disk_quota(folder, sum(entry.file_size for entry in archive.infolist()))
        for entry in archive.infolist():
            name = entry_path(entry)
            if leaves_folder(str(name)):
                raise InputError(f"{pack}: the entry {str(name)!r} points outside its folder")
            wanted = name.suffix.lower() in SUFFIXES and not any(map(is_hidden, name.parts))
            if wanted and not entry.is_dir():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as source, (folder / name).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    return list(files_under(folder))


def _cause(error: Exception, path: Path) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, InputError):
        return str(error).removeprefix(f"{path}: ")
    _log.debug("Adding %s failed", path, exc_info=error)
    return f"Inkbeat could not make sense of this file ({error!r})"
