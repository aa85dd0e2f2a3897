"""When glibc's allocator keeps freed memory, and when it gives it back to the system."""

import ctypes
import gc
import sys

# Options of glibc's `mallopt`.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 32 * 2**20
_PICTURE_BYTES = 4_000_000


def tune_for_command() -> None:
    """For a short command, in which collecting garbage and returning pages would only cost time."""
    gc.set_threshold(100_000)
    _set_thresholds(_KEPT_BYTES)


def tune_for_display() -> None:
    """Keep whole pictures out of the heap, so that each goes back to the system when it is freed.

    By default glibc moves them into the heap once the first has been freed. numpy then asks for
    huge pages there, as for any array of 4 MiB, and the kernel fills in what was given back.
    """
    _set_thresholds(_PICTURE_BYTES)


def release_free_memory() -> None:
    """Free what a visit has left, and give back the holes in the heap, which glibc would keep.

    A scene and its buttons refer to each other, so its pictures wait for the collector. That
    counts objects, not bytes, and by itself would let several visits' pictures pile up.
    """
    gc.collect()
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def _set_thresholds(mapped_bytes: int) -> None:
    """A block of `mapped_bytes` or more gets a mapping of its own."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, _KEPT_BYTES)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, mapped_bytes)
