"""The jobs that a USB stick asks for by the names of its folders. No other folder is touched."""

import logging
import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.kiosk.backup.create import back_up
from inkbeat.kiosk.backup.progress import OnProgress, unreported
from inkbeat.kiosk.exports.copying import Result, copy_works, summarise
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.store.database import DamagedDatabaseError
from inkbeat.kiosk.usb.songs import copy_songs

log = logging.getLogger(__name__)

REPORT_NAME = "Inkbeat report.txt"
FOLDER_NAMES = ("Inkbeat songs", "Inkbeat works", "Inkbeat backup")


class StickJob(NamedTuple):
    """Whether the job of one folder succeeded, and its line in the report."""

    done: bool
    report: str


def serve_stick(
    stick: Path, data_folder: Path, config_path: Path, on_progress: OnProgress = unreported
) -> list[StickJob]:
    """Do a job for each of `FOLDER_NAMES` that is on the stick, and leave a report there."""
    actions: tuple[Callable[[Path], str], ...] = (
        lambda folder: _copy_songs_in(folder, data_folder),
        lambda folder: _copy_works_out(folder, data_folder, on_progress),
        lambda folder: _back_up_to(folder, data_folder, config_path, on_progress),
    )
    folders = sorted(path for path in stick.iterdir() if path.is_dir())
    jobs = [
        _attempt(job, folder)
        for name, job in zip(FOLDER_NAMES, actions, strict=True)
        for folder in folders
        if _normalised(folder.name) == _normalised(name)
    ]
    if jobs:
        lines = [time.strftime("%Y-%m-%d %H:%M"), *(job.report for job in jobs), ""]
        try:
            write_durably(stick / REPORT_NAME, "\r\n".join(lines).encode(errors="replace"))
        except OSError as error:  # A stick may be locked against writing, and still bring songs.
            log.warning("USB stick: the report could not be written (%s).", error.strerror)
    return jobs


def _normalised(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold().removesuffix("s")


def _attempt(job: Callable[[Path], str], folder: Path) -> StickJob:
    try:
        outcome = StickJob(True, f"{folder.name}: {job(folder)}")
    except (InputError, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        outcome = StickJob(False, f"{folder.name} FAILED: {cause}")
    log.log(logging.INFO if outcome.done else logging.WARNING, "USB stick, %s", outcome.report)
    return outcome


def _copy_songs_in(folder: Path, data_folder: Path) -> str:
    if count := copy_songs(folder, Library(data_folder)):
        return f"{count} new file{'s' * (count > 1)}. The console's Songs page shows how they fare."
    return "no new songs."


def _copy_works_out(folder: Path, data_folder: Path, on_progress: OnProgress) -> str:
    results, causes, is_damaged = Counter[Result](), [], False
    try:
        for copied in copy_works(data_folder, folder, on_progress=on_progress):
            results[copied.result] += 1
            causes += [copied.cause] if copied.cause else []
    except DamagedDatabaseError as error:
        causes, is_damaged = [str(error), *causes], True
    report = "\r\n  ".join([f"{summarise(results)}.", *causes])
    if results["failed"] or is_damaged:
        raise InputError(report)
    return report


def _back_up_to(folder: Path, data_folder: Path, config_path: Path, on_progress: OnProgress) -> str:
    path, losses = back_up(data_folder, config_path, folder, on_progress=on_progress)
    if losses:
        raise InputError("\r\n  ".join([f"saved {path.name}, but not everything.", *losses]))
    return f"saved {path.name}."
