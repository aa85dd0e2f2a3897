"""Remembering work that killed the keeper, so that one bad file cannot block the rest for ever."""

import hashlib
import os
from pathlib import Path

from inkbeat.kiosk.library.catalogue import Library

# More than one, because a power cut looks the same as a crash.
_MOST_ATTEMPTS = 3


class CrashCounter:
    """`begin` leaves a mark that only `end` takes away."""

    def __init__(self, library: Library) -> None:
        self._folder = library.cache / "attempts"
        self._open: Path | None = None

    def count(self, name: str | Path) -> int:
        mark = self._mark(name)
        return mark.stat().st_size if mark.exists() else 0

    def are_spent(self, name: str | Path) -> bool:
        return self.count(name) >= _MOST_ATTEMPTS

    def begin(self, name: str | Path) -> None:
        self.end()
        self._folder.mkdir(parents=True, exist_ok=True)
        self._open = self._mark(name)
        with self._open.open("ab") as mark:
            mark.write(b".")

    def end(self) -> None:
        if self._open:
            self._open.unlink(missing_ok=True)
        self._open = None

    def forget(self, name: str | Path) -> None:
        self._mark(name).unlink(missing_ok=True)

    def _mark(self, name: str | Path) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
