"""Unpacking a `.zip` of songs, charts and beatmaps."""

import shutil
from pathlib import Path

from inkbeat.chart.formats.archive import entry_path, leaves_folder, open_archive
from inkbeat.errors import InputError
from inkbeat.kiosk.library.disk_quota import check_disk_quota
from inkbeat.kiosk.library.inbox_files import files_under, is_hidden
from inkbeat.kiosk.library.sources import SUFFIXES


def unpack(pack: Path, folder: Path) -> list[Path]:
    """Write the pack's songs and charts under an empty folder, and return them."""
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
