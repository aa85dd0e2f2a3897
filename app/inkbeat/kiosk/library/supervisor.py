"""The display's list of playable songs, and starting the importer when there is work for it."""

import logging
import subprocess
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from inkbeat.kiosk.library.catalogue import Library
from inkbeat.kiosk.library.inbox_files import settled_files
from inkbeat.processes import ChildProcess, Supervisor, doubling_delays_s

_log = logging.getLogger(__name__)

Item = TypeVar("Item")

_REST_S = 0.001
_CHECK_EVERY_S = 0.25
_INBOX_EVERY_S = 1.0
# With nothing else to do, the importer still runs this often, to notice a new model or damage.
_IMPORT_EVERY_S = 3600.0
_RETRY_DELAYS_S = doubling_delays_s(2.0, 600.0)
_AFTER_ERROR_S = 60.0
# Many times what the longest song takes at idle priority.
_HUNG_AFTER_S = 1800.0


class LibrarySupervisor(Supervisor):
    """Watches the library and its inbox, and runs the importer, which exits when it is done."""

    def __init__(self, library: Library) -> None:
        super().__init__("library", _RETRY_DELAYS_S)
        self._library = library
        self._stamp = library.stamp()
        self.songs = self._latest = library.songs()
        self._importer: ChildProcess | None = None
        self._has_work = True
        self._checks = 0
        self._inbox_files: object = []
        self._started_s = self._progress_s = self._next_inbox_s = self._not_before_s = 0.0
        self.start()

    def poll(self) -> bool:
        """Bring `songs` up to date, and return whether it changed."""
        latest = self._latest
        changed, self.songs = latest is not self.songs, latest
        return changed

    def close(self) -> None:
        super().close()
        self._thread.join()
        if self._importer:
            self._importer.close(grace_s=1)

    def _run_child(self) -> bool:
        status = None
        while status is None and not self._closing.is_set():
            try:
                status = self._check(time.monotonic())
            except OSError as error:
                _log.warning("The song library cannot be watched: %s", error)
                self._closing.wait(_AFTER_ERROR_S)
            self._closing.wait(_CHECK_EVERY_S)
        return not status

    def _back_off(self, delay_s: float) -> None:
        """Only postpone the importer: the library is still watched, and a change ends the delay."""
        self._not_before_s += delay_s

    def _check(self, now_s: float) -> int | None:
        """Look at the library and the importer once. Return its exit status if it has ended."""
        status = self._importer.poll() if self._importer else None
        if (stamp := self._library.stamp()) != self._stamp or status is not None:
            self._not_before_s = now_s  # A song that staff removed may have freed disk space.
            self._stamp, self._progress_s = stamp, now_s
            self._reload()
        elif not self._next_song_is_whole():
            self._has_work, self._not_before_s = True, now_s
            self._reload()
        if self._importer is None:
            self._start_if_due(now_s)
        elif status is not None:
            if status < 0:  # Otherwise it has logged the cause itself.
                _log.warning(
                    "Preparing songs was stopped by signal %d, and is tried again.", -status
                )
            self._importer, self._has_work = None, self._has_work or status != 0
        elif now_s - self._progress_s > _HUNG_AFTER_S:
            self._importer.kill()
        # While there is nothing to play, a visitor may be waiting for the importer.
        if self._importer and self._latest:
            self._importer.set_idle_priority()
        return status

    def _next_song_is_whole(self) -> bool:
        """Look at one listed song each time, so that a large library costs no more."""
        self._checks += 1
        return not self._latest or self._latest[self._checks % len(self._latest)].is_cached()

    def _reload(self) -> None:
        stored = self._library.stored_songs(self._slowly(self._library.ids()))
        if (playable := [s for s in self._slowly(stored) if s.is_cached()]) != self._latest:
            self._latest = playable
        if self._importer is None or self._importer.returncode is not None:
            self._has_work = self._has_work or not all(s.is_current() for s in self._slowly(stored))

    def _slowly(self, items: Iterable[Item]) -> Iterator[Item]:
        """Rest after each item, or a large library would take the GIL from several frames."""
        for item in items:
            yield item
            self._closing.wait(_REST_S)

    def _start_if_due(self, now_s: float) -> None:
        if now_s >= self._next_inbox_s:
            self._next_inbox_s = now_s + _INBOX_EVERY_S
            files = settled_files(self._library.inbox)
            self._has_work = self._has_work or bool(files)
            # One song that keeps failing must not hold up a new one.
            if files and files != self._inbox_files:
                self._not_before_s = now_s
            self._inbox_files = files
        due = self._has_work or now_s - self._started_s > _IMPORT_EVERY_S
        if due and now_s >= self._not_before_s:
            self._started_s = self._progress_s = now_s
            self._importer = ChildProcess(
                f"{__package__}.importer", self._library.data_folder, stdin=subprocess.DEVNULL
            )
            self._has_work = False
