"""The `Library`: listing, correcting and removing songs. Nothing here decodes or analyses."""

import re
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.kiosk.library.inbox_files import REJECT_FOLDERS, waiting_files
from inkbeat.kiosk.library.record import SongRecord
from inkbeat.kiosk.library.song import DAMAGE_NOTE, Song, SongFiles
from inkbeat.kiosk.store.decisions import DecisionLog

NOTE_SUFFIX = ".why.txt"
MAX_TITLE_LENGTH = 200

_ID = re.compile(r"[0-9a-z][0-9a-z-]{0,99}")


class Library:
    """The songs under a data folder. Any number of processes may use it at once."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self.folder = data_folder / "songs"
        self.cache = data_folder / "cache"
        self.inbox = data_folder / "inbox"
        self.refused_folder = self.inbox / "refused"
        self.leftover_folder = self.inbox / "leftover"
        self.disk_full_mark = self.cache / "no-room"
        """A file that exists while songs in the inbox wait for disk space."""
        self._stamp = self.cache / "songs-changed"

    def songs(self) -> list[Song]:
        """Return the songs that can be played now: the venue's by title, then the built-in ones."""
        return [song for song in self.all_songs() if song.is_cached()]

    def all_songs(self) -> list[Song]:
        """Return `songs` and those whose caches have yet to be rebuilt, as after a restore."""
        return self.stored_songs(self.ids())

    def stored_songs(self, ids: Iterable[str]) -> list[Song]:
        """Return those of some songs whose records can be read, in the order of `songs`."""
        return sorted(filter(None, map(self.find, ids)), key=_order)

    def find(self, song_id: str) -> Song | None:
        if not _ID.fullmatch(song_id):
            return None
        files = self.files_of(song_id)
        try:
            record = SongRecord.model_validate_json(files.record_file.read_bytes())
        except (OSError, ValidationError):
            return None
        return Song(song_id, files.folder, files.cache, record)

    def unreadable(self) -> list[str]:
        """Return the ids of songs whose record is damaged, or is from a later release."""
        stored = (each for each in self.ids() if self.files_of(each).record_file.exists())
        return [song_id for song_id in stored if self.find(song_id) is None]

    def faults(self) -> dict[str, str]:
        """Return the id of each song that the importer could not repair, with the cause."""
        faults = {}
        for note in sorted(self.cache.glob(f"songs/*/{DAMAGE_NOTE}")):
            with suppress(OSError):
                if cause := note.read_text(encoding="utf-8", errors="replace"):
                    faults[note.parent.name] = cause
        return faults

    def note_fault(self, song_id: str, cause: str) -> None:
        write_durably(self.files_of(song_id).damage_note, cause.encode(errors="replace"))

    def refused(self) -> list[str]:
        """Return one line for each file that the inbox refused, the newest first."""
        notes = sorted(self.refused_folder.glob(f"*{NOTE_SUFFIX}"), key=lambda n: n.stat().st_mtime)
        texts = [note.read_text(encoding="utf-8", errors="replace") for note in reversed(notes)]
        return [line for text in texts for line in text.partition("\n\n")[0].splitlines()]

    def discard_waiting(self) -> None:
        """Delete the files in the inbox that have yet to be added."""
        for file in waiting_files(self.inbox):
            file.unlink(missing_ok=True)
        self.disk_full_mark.unlink(missing_ok=True)

    def discard_refused(self) -> None:
        """Delete the refused and the leftover files of the inbox."""
        for name in REJECT_FOLDERS:
            shutil.rmtree(self.inbox / name, ignore_errors=True)

    def remove(self, song_id: str) -> None:
        with self._changing():
            if song_id not in self.ids():
                raise _no_song(song_id)
            if (song := self.find(song_id)) and song.built_in:
                write_durably(self.removal_mark(song_id), b"")
            self.discard(song_id)
            self.record_decision(song_id, "deleted")  # Last, when a full disk has space again.

    def mark_free_to_share(self, song_id: str, free: bool = True) -> None:
        self.change(song_id, lambda record: {"free_to_share": free})
        self.record_decision(song_id, "shared" if free else "unshared")

    def record_decision(self, song_id: str, outcome: str) -> None:
        """Note what a restore must not undo."""
        DecisionLog(self.data_folder).record("song", [song_id], outcome)

    def set_title(self, song_id: str, title: str, artist: str | None = None) -> None:
        """Correct the title and, if given, the artist. No chart added later changes them."""
        names = {"title": title} | ({} if artist is None else {"artist": artist})
        names = {key: " ".join(text.split()) for key, text in names.items()}
        if not names["title"]:
            raise InputError("the title cannot be empty")
        for key, text in names.items():
            if len(text) > MAX_TITLE_LENGTH:
                raise InputError(f"the {key} is longer than {MAX_TITLE_LENGTH} characters")
            if re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", text):
                raise InputError(f"the {key} has a character that cannot be shown")
        self.change(song_id, lambda _: {**names, "title_doubt": "", "title_is_corrected": True})

    def remove_cover(self, song_id: str) -> None:
        self.change(song_id, lambda _: {"cover": ""})
        self.files_of(song_id).cover_file.unlink(missing_ok=True)

    def set_timing(self, song_id: str, timing: Timing | None) -> None:
        """Correct the timing, or with `None` undo that. The next analysis applies it."""
        self._correct(song_id, lambda _: timing)

    def shift_downbeat(self, song_id: str, beats: int) -> None:
        from inkbeat.partner.grid import shift_downbeat

        self._correct(song_id, lambda timing: shift_downbeat(timing, beats), beats)

    def ids(self) -> list[str]:
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return sorted(path.name for path in paths if _ID.fullmatch(path.name) and path.is_dir())

    def files_of(self, song_id: str) -> SongFiles:
        return SongFiles(song_id, self.folder / song_id, self.cache.joinpath("songs", song_id))

    def removal_mark(self, song_id: str) -> Path:
        """Return the file that keeps a removed built-in song from being installed again."""
        return self.folder / f"{song_id}.removed"

    def store(self, song_id: str, record: SongRecord) -> None:
        with self._changing():
            write_durably(self.files_of(song_id).record_file, record.model_dump_json().encode())
            if record.built_in is None:
                self.record_decision(song_id, "added")

    def change(self, song_id: str, changes: Callable[[SongRecord], dict[str, Any]]) -> None:
        """Set fields of the record as it is now, so that no other process's change is lost."""
        with self._changing():
            if (song := self.find(song_id)) is None:
                raise _no_song(song_id)
            record = song.record.model_copy(update=changes(song.record))
            write_durably(song.record_file, record.model_dump_json().encode())

    def discard(self, song_id: str) -> None:
        """Delete a song's files, the record first, so that a kill leaves no partial song listed."""
        files = self.files_of(song_id)
        files.record_file.unlink(missing_ok=True)
        for folder in (files.folder, files.cache):
            shutil.rmtree(folder, ignore_errors=True)

    def stamp(self) -> bytes:
        """Return a value that differs after every change."""
        try:
            return self._stamp.read_bytes()
        except FileNotFoundError:
            return b""

    def lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[object]:
        """Return a lock that the system frees if its holder dies. Raises `TimeoutError`."""
        from filelock import FileLock

        folder = self.cache / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        return FileLock(folder / name, timeout=-1 if wait else 0)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock("records.lock"):
            yield
            self._stamp.write_bytes(uuid.uuid4().bytes)

    def _correct(
        self, song_id: str, corrected: Callable[[Timing], Timing | None], beats: int = 0
    ) -> None:
        def changes(record: SongRecord) -> dict[str, Any]:
            if record.known.tempos:
                source = "its imported chart" if record.imported else "its score"
                raise InputError(f"{record.title}: the timing comes from {source}, which wins")
            timing = corrected(Timing(record.staff_tempos or record.analysis.tempos))
            return {
                "staff_tempos": timing.tempos if timing else None,
                "shifted_beats": record.shifted_beats + beats if beats else 0,
            }

        self.change(song_id, changes)


def _order(song: Song) -> tuple[bool, int, str]:
    return song.built_in, song.record.built_in or 0, song.title.casefold()


def _no_song(song_id: str) -> InputError:
    return InputError(f"there is no song {song_id!r} in the library")
