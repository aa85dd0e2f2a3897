"""Temporary folders on the data disk, since the system's own may be in memory."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from inkbeat.kiosk.library.catalogue import Library


@contextmanager
def scratch_folder(library: Library) -> Iterator[Path]:
    """Yield an empty folder, and delete it afterwards along with any that a kill left behind."""
    root = library.cache / "scratch"
    folder = root / uuid.uuid4().hex
    with library.lock("scratch.lock"):
        for other in root.glob("*"):
            with suppress(OSError), FileLock(other / "lock", timeout=0):
                shutil.rmtree(other)
        (folder / "files").mkdir(parents=True)
        in_use = FileLock(folder / "lock").acquire()
    with in_use:
        try:
            yield folder / "files"
        finally:
            shutil.rmtree(folder, ignore_errors=True)
