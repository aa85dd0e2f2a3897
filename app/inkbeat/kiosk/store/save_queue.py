"""The one background thread that saves things, so that no frame waits for the disk."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from inkbeat.errors import InputError
from inkbeat.problems import Problems

log = logging.getLogger(__name__)

RETRY_S = 2.0


class _Job(NamedTuple):
    save: Callable[[], object]
    value: Any


class SaveQueue:
    """Runs jobs in order within each lane, and tries a failed lane again until it works.

    The order matters on a full disk: a draft must not go before its finished work is stored.
    """

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._lanes: dict[str, dict[Hashable, _Job]] = {}
        self._failed: set[str] = set()
        self._changed = threading.Condition()
        self._closed = False
        self._thread: threading.Thread | None = None

    def put(self, lane: str, key: Hashable, save: Callable[[], object], value: Any = None) -> None:
        """Queue `save` last in its lane, in place of a waiting job with the same key."""
        with self._changed:
            jobs = self._lanes.setdefault(lane, {})
            jobs.pop(key, None)
            jobs[key] = _Job(save, value)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
                self._thread.start()
            self._changed.notify_all()

    def waiting(self, lane: str) -> dict[Hashable, Any]:
        """Return the values not yet saved, by key, so that readers can see them already."""
        with self._changed:
            return {key: job.value for key, job in self._lanes.get(lane, {}).items()}

    def flush(self, timeout_s: float = 10.0) -> bool:
        """Wait until everything has been tried, and return whether it is all on the disk."""
        with self._changed:
            self._failed.clear()
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._next() is None, timeout_s)
            return not any(self._lanes.values())

    def close(self, timeout_s: float = 10.0) -> bool:
        saved = self.flush(timeout_s)
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._thread:
            self._thread.join(timeout_s)
        return saved

    def _next(self) -> tuple[str, Hashable, _Job] | None:
        for lane, jobs in self._lanes.items():
            if jobs and lane not in self._failed:
                return lane, *next(iter(jobs.items()))
        return None

    def _run(self) -> None:
        while True:
            with self._changed:
                while not self._closed and (turn := self._next()) is None:
                    if not self._changed.wait_for(
                        lambda: self._closed or self._next(), RETRY_S if self._failed else None
                    ):
                        self._failed.clear()
                if self._closed or turn is None:
                    return
            lane, key, job = turn
            done = self._attempt(lane, job)
            with self._changed:
                jobs = self._lanes.pop(lane)
                self._lanes[lane] = jobs  # Now last, so that a busy lane starves no other.
                if not done:
                    self._failed.add(lane)
                elif jobs.get(key) is job:
                    del jobs[key]
                self._changed.notify_all()

    def _attempt(self, lane: str, job: _Job) -> bool:
        try:
            job.save()
        except (OSError, sqlite3.OperationalError, InputError) as error:
            cause = getattr(error, "strerror", None) or error
            self._problems.set(
                f"saving {lane}",
                f"Cannot save {lane} ({cause}). Inkbeat keeps trying, but what is waiting "
                "will be lost if it is switched off.",
            )
            return False
        except Exception:
            log.exception("Gave up saving %s.", lane)
        self._problems.set(f"saving {lane}", None)
        return True
