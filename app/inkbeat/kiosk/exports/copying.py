"""Copying works out to a folder, such as a USB stick."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.kiosk.backup.progress import OnProgress, reporting, unreported
from inkbeat.kiosk.backup.scratch import scratch_in
from inkbeat.kiosk.backup.snapshot import take_snapshot
from inkbeat.kiosk.exports.downloads import (
    EXPORT_FORMATS,
    export_work,
    file_name,
    song_audio,
    why_no_music,
)
from inkbeat.kiosk.exports.workers import WORKERS, export_workers
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.disk_quota import RESERVE_BYTES
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.database import DamagedDatabaseError
from inkbeat.kiosk.store.disk import format_size, free_bytes, nearest_existing
from inkbeat.kiosk.store.works import WorkState

USUAL_FORMATS = ("picture", "vector", "osu")

Result = Literal["copied", "already there", "without music", "failed"]


class CopyResult(NamedTuple):
    """Whether one work was copied whole, and if not, a sentence that names it and says why."""

    work: Work
    result: Result
    cause: str = ""


def copy_works(
    data_folder: Path,
    target: Path,
    state: WorkState | None = None,
    *,
    every_format: bool = False,
    title: str = "",
    on_progress: OnProgress = unreported,
) -> Iterator[CopyResult]:
    """Copy the works in `state`, or all but the hidden ones, into a folder for each month.

    Files that are already there are left alone, so a second run copies only what is new.
    Prints carry the `title`.
    Raises `OSError` when the target is full or gone. A damaged database raises
    `DamagedDatabaseError`, but only after all that can be read of it has been copied.
    """
    library, done = Library(data_folder), set[str]()
    present = {file.name for file in target.glob("[0-9]*-[0-9][0-9]/*")}

    def missing_formats(work: Work) -> list[str]:
        wanted = (
            name for name in EXPORT_FORMATS[work.kind] if every_format or name in USUAL_FORMATS
        )
        return [name for name in wanted if file_name(work, name) not in present]

    def copy_from(folder: Path) -> Iterator[CopyResult]:
        with Store(folder, strict=True) as store:
            on_progress("Looking for new works", None)
            new = {}
            for work in store.works.each(state):
                if work.id in done or (work.state == "hidden" and not state):
                    continue
                if formats := missing_formats(work):
                    new[work] = formats
                else:
                    done.add(work.id)
                    yield CopyResult(work, "already there")
            for result in _WorkCopier(store, library, target, title).copy(new, on_progress):
                done.add(result.work.id)
                yield result

    try:
        yield from copy_from(data_folder)
    except DamagedDatabaseError:
        on_progress("Reading the damaged database", None)
        with scratch_in(target) as scratch:
            take_snapshot(data_folder, scratch)
            yield from copy_from(scratch)
        raise DamagedDatabaseError(
            "the stored works are damaged; those that can be read are copied. Restore a backup"
        ) from None


def month_folder(target: Path, work: Work) -> Path:
    return target / time.strftime("%Y-%m", time.localtime(work.made_s))


def summarise(results: Counter[Result]) -> str:
    """Return a line such as "3 copied, 1 already there, 0 failed"."""
    named = (name for name in get_args(Result) if results[name] or name != "without music")
    return ", ".join(f"{results[name]} {name}" for name in named)


@dataclass
class _WorkCopier:
    store: Store
    library: Library
    target: Path
    title: str

    def copy(self, formats: dict[Work, list[str]], on_progress: OnProgress) -> Iterator[CopyResult]:
        """Threads wait for the workers and for the disk, and a spare one keeps both busy."""
        with export_workers(len(formats)) as workers, ThreadPoolExecutor(WORKERS + 1) as threads:
            try:
                jobs = [threads.submit(self._copy_one, *each, workers) for each in formats.items()]
                for job in reporting(jobs, "Copying works", on_progress):
                    if result := job.result():
                        yield result
            finally:
                threads.shutdown(cancel_futures=True)

    def _copy_one(self, work: Work, formats: list[str], workers: Executor) -> CopyResult | None:
        """Return None if staff have deleted the work meanwhile."""
        data = self.store.works.data(work.id)
        if data is None:
            lost = CopyResult(work, "failed", f"{work.description}: its content is lost")
            return lost if self.store.works.get(work.id) else None
        audio = song_audio(self.library, work, for_staff=True)
        no_audio = why_no_music(self.library, work)
        export = partial(export_work, work, data, theme="light", audio=audio, title=self.title)
        _leave_space_for_works(self.library.data_folder, self.target)
        try:
            for name in formats:
                # A silent chart has another name, so the whole one is copied when its song is back.
                path = month_folder(self.target, work) / file_name(
                    work, name, is_silent=bool(no_audio)
                )
                if not path.exists():
                    write_durably(path, workers.submit(export, name).result())
        except InputError as error:
            return CopyResult(work, "failed", f"{work.description}: {error}")
        except BrokenExecutor:
            raise InputError(
                "an export was killed, perhaps for lack of memory; copy again"
            ) from None
        if no_audio:
            return CopyResult(work, "without music", f"{work.description} has no music: {no_audio}")
        return CopyResult(work, "copied")


def _leave_space_for_works(data_folder: Path, target: Path) -> None:
    is_same_disk = nearest_existing(target).stat().st_dev == data_folder.stat().st_dev
    if is_same_disk and free_bytes(data_folder) < RESERVE_BYTES:
        raise InputError(
            f"{target}: the last {format_size(RESERVE_BYTES)} of this disk stays free for "
            "visitors' works; copy to another disk"
        )
