"""Free space on a disk, and sizes in words."""

import shutil
from pathlib import Path


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(nearest_existing(folder)).free


def nearest_existing(folder: Path) -> Path:
    """Return `folder`, or if it has not been made yet, its nearest parent that exists."""
    return next(place for place in (folder, *folder.parents) if place.exists())


def format_size(size_bytes: int) -> str:
    return f"{size_bytes / 1e9:.1f} GB" if size_bytes >= 1e9 else f"{size_bytes / 1e6:.1f} MB"
