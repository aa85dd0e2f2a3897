"""How a long job tells its caller how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import IO, TypeVar

Item = TypeVar("Item")

OnProgress = Callable[[str, float | None], None]
"""Takes the name of a step and the share of it that is done, or None if that cannot be told."""

_CHUNK_BYTES = 1 << 20


def unreported(step: str, share: float | None) -> None:
    """The `OnProgress` of a caller who does not show it."""


def progress_text(step: str, share: float | None) -> str:
    return f"{step}: {share:.0%}" if share is not None else f"{step}..."


def reporting(items: Sequence[Item], step: str, on_progress: OnProgress) -> Iterator[Item]:
    for done, item in enumerate(items):
        on_progress(step, done / len(items))
        yield item


class ReportingCopier:
    """Copies files, and reports the share of `total_bytes` that they have come to."""

    def __init__(self, step: str, total_bytes: int, on_progress: OnProgress) -> None:
        self._step, self._total_bytes, self._on_progress = step, total_bytes, on_progress
        self._done_bytes = 0

    def copy(self, source: IO[bytes], target: IO[bytes]) -> None:
        while chunk := source.read(_CHUNK_BYTES):
            self._done_bytes += target.write(chunk)
            self._on_progress(
                self._step, self._done_bytes / max(self._total_bytes, self._done_bytes)
            )
