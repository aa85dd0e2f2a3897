"""Copying works out to a folder, such as a USB stick."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.kiosk.exports.downloads import EXPORT_FORMATS, export_work, file_name, song_audio
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.works import WorkState

USUAL_FORMATS = ("picture", "vector", "osu")


class CopyResult(NamedTuple):
    """Whether one work was copied, and if it failed, why."""

    work: Work
    result: Literal["copied", "already there", "failed"]
    cause: str = ""


def copy_works(
    data_folder: Path, target: Path, state: WorkState | None = None, *, every_format: bool = False
) -> Iterator[CopyResult]:
    """Copy the works in `state`, or all but the hidden ones, into a folder for each month.

    Files that are already there are left alone, so a second run copies only what is new.
    Raises `OSError` when the target is full or gone.
    """
    library = Library(data_folder)
    with Store(data_folder, strict=True) as store:
        for work in store.works.each(state):
            if state is None and work.state == "hidden":
                continue
            folder = target / time.strftime("%Y-%m", time.localtime(work.made_s))
            formats = (
                name for name in EXPORT_FORMATS[work.kind] if every_format or name in USUAL_FORMATS
            )
            missing = [name for name in formats if not (folder / file_name(work, name)).exists()]
            if not missing:
                yield CopyResult(work, "already there")
            elif (data := store.works.data(work.id)) is not None:
                audio = song_audio(library, work, for_staff=True)
                try:
                    for name in missing:
                        content = export_work(work, data, name, theme="light", audio=audio)
                        write_durably(folder / file_name(work, name), content)
                except InputError as error:
                    yield CopyResult(work, "failed", str(error))
                else:
                    yield CopyResult(work, "copied")
