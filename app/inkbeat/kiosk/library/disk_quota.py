"""The disk quota for songs, which keeps space free for visitors' works."""

import shutil
from pathlib import Path

from inkbeat.errors import InputError

RESERVE_BYTES = 1_000_000_000
# Three minutes, decoded, with the MP3 that they came as.
_USUAL_SONG_BYTES = 40_000_000


class DiskQuotaError(InputError):
    """A song does not fit on the disk. Nothing is wrong with it, so it may be tried again."""


def check_disk_quota(folder: Path, needed_bytes: int) -> None:
    """Call before writing anything large for a song."""
    if needed_bytes > _spare_bytes(folder):
        raise DiskQuotaError(
            f"the disk has no room for this much music, as {RESERVE_BYTES / 1e9:g} GB stays free "
            "for visitors' works; remove some songs, or add fewer"
        )


def songs_that_fit(folder: Path) -> int:
    return max(_spare_bytes(folder), 0) // _USUAL_SONG_BYTES


def _spare_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free - RESERVE_BYTES
