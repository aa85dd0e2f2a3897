"""Putting an unpacked backup's files in their places."""

import errno
import filecmp
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from inkbeat.files import copy_durably, move_durably, sync


@dataclass
class FileRestorer:
    """Moves files from `unpacked` to `data_folder`, and keeps in `kept` those that they replace.

    The files must be on the disk already. Their new names are once `finish` has returned.
    """

    unpacked: Path
    data_folder: Path
    kept: Path
    count: int = 0
    _folders: set[Path] = field(default_factory=set)

    def restore(self, source: Path, target: Path | None = None) -> None:
        name = source.relative_to(self.unpacked) if target is None else source.name
        target = target or self.data_folder / name
        if target.exists():
            if filecmp.cmp(source, target, shallow=False):
                return
            copy_durably(target, self.kept / name)
            for folder in self._folders_above(self.kept / name):
                sync(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            source.replace(target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            move_durably(source, target)
        self._folders |= self._folders_above(target)
        self.count += 1

    def finish(self) -> None:
        """Waiting for the disk after each file would double the time that a restore takes."""
        for folder in self._folders:
            with suppress(FileNotFoundError):  # A song that has been removed meanwhile.
                sync(folder)

    def _folders_above(self, path: Path) -> set[Path]:
        """A new folder is on the disk only once the folder that holds it has been synced."""
        inside = (folder for folder in path.parents if folder.is_relative_to(self.data_folder))
        return {path.parent, *inside}
