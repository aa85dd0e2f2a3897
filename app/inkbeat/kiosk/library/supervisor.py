"""The display's view of the library, which starts the keeper whenever there is work for it."""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

from inkbeat.kiosk.library.catalogue import Library
from inkbeat.kiosk.library.inbox_files import settled_files

_log = logging.getLogger(__name__)

_LOOK_EVERY_S = 0.25
_INBOX_EVERY_S = 1.0
# With nothing else to do, the keeper still runs this often, to notice a new model.
_ROUND_EVERY_S = 3600.0
_FIRST_RETRY_S = 2.0
_LONGEST_RETRY_S = 600.0
# Many times what the longest song takes at idle priority.
_HUNG_AFTER_S = 1800.0
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class LibrarySupervisor:
    """All the waiting is on a thread. The keeper exits when done, so it holds no memory idle."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._stamp = library.stamp()
        self.songs = self._latest = library.songs()
        self._keeper: subprocess.Popen[bytes] | None = None
        self._wanted = True
        self._arrivals: object = []
        self._started_s = self._progress_s = self._inbox_s = self._not_before_s = 0.0
        self._retry_s = _FIRST_RETRY_S
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="library", daemon=True)
        self._thread.start()

    def poll(self) -> bool:
        """Bring `songs` up to date, and return whether it changed."""
        latest = self._latest
        changed, self.songs = latest is not self.songs, latest
        return changed

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        if keeper := self._keeper:
            keeper.terminate()
            try:
                keeper.wait(1)
            except subprocess.TimeoutExpired:
                keeper.kill()
                keeper.wait()
        self._keeper, self._wanted = None, False

    def _watch(self) -> None:
        while not self._closing.is_set():
            try:
                self._look(time.monotonic())
            except OSError as error:
                _log.warning("The song library cannot be watched: %s", error)
                self._closing.wait(_LONGEST_RETRY_S / 10)
            self._closing.wait(_LOOK_EVERY_S)

    def _look(self, now_s: float) -> None:
        status = self._keeper.poll() if self._keeper else None
        if (stamp := self._library.stamp()) != self._stamp or status is not None:
            self._not_before_s = now_s  # A song that staff removed may have made room.
            self._stamp, self._progress_s = stamp, now_s
            self._reload()
        if self._keeper is None:
            self._start_if_wanted(now_s)
        elif status is not None:
            self._note_exit(status, now_s)
        elif now_s - self._progress_s > _HUNG_AFTER_S:
            self._keeper.kill()
        # While there is nothing to play, a visitor may be waiting for the keeper.
        if self._keeper and self._latest:
            _make_idle(self._keeper.pid)

    def _reload(self) -> None:
        stored = self._library.all_songs()
        if (playable := [song for song in stored if song.is_cached()]) != self._latest:
            self._latest = playable
        if self._keeper is None or self._keeper.returncode is not None:
            self._wanted = self._wanted or not all(song.is_current() for song in stored)

    def _start_if_wanted(self, now_s: float) -> None:
        if now_s >= self._inbox_s:
            self._inbox_s = now_s + _INBOX_EVERY_S
            arrivals = settled_files(self._library.inbox)
            self._wanted = self._wanted or bool(arrivals)
            # One song that keeps failing must not hold up a new one.
            if arrivals and arrivals != self._arrivals:
                self._not_before_s = now_s
            self._arrivals = arrivals
        due = self._wanted or now_s - self._started_s > _ROUND_EVERY_S
        if due and now_s >= self._not_before_s:
            self._started_s = self._progress_s = now_s
            self._keeper = subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.importer", self._library.data_folder],
                stdin=subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD,
            )
            self._wanted = False

    def _note_exit(self, status: int, now_s: float) -> None:
        if status < 0:  # Otherwise it has logged the cause itself.
            _log.warning("Preparing songs was stopped by signal %d, and is tried again.", -status)
        if status:
            self._wanted, self._not_before_s = True, now_s + self._retry_s
        self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S) if status else _FIRST_RETRY_S
        self._keeper = None


def _make_idle(pid: int) -> None:
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, 19)
        if sys.platform == "linux":
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
