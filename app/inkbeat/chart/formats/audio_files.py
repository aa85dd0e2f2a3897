"""Finding the audio that a chart names."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath

from inkbeat.chart.formats.archive import entry_names, leaves_folder, normalised_path, open_archive
from inkbeat.chart.formats.credits import safe_file_name
from inkbeat.errors import InputError


class MissingAudioError(InputError):
    """The chart reads, but its audio is not where it says."""


@contextmanager
def chart_audio(path: Path, audio_name: str) -> Iterator[Path]:
    """Yield the audio of the chart file or archive at `path`, as a file that lasts for the block.

    Letter case and the kind of slash do not matter. Of a name that points outside the chart's
    folder, only the last part is looked for, inside it.
    """
    name = audio_name.strip().strip('"')
    wanted, cause = normalised_path(name), "missing or empty"
    if not wanted:
        raise MissingAudioError(f"{path}: the chart names no audio file")
    if leaves_folder(name):
        wanted, cause = wanted.rpartition("/")[2], "outside its folder"
    with ExitStack() as stack:
        if path.suffix.lower() == ".osz":
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="inkbeat-"))
            found = _unpack(path, wanted, Path(folder))
        else:
            found = _find_beside(path, wanted, name)
        if found is None:
            raise MissingAudioError(f"{path}: its audio file {name!r} is {cause}")
        yield found


def _find_beside(chart: Path, wanted: str, as_written: str) -> Path | None:
    found = chart.parent
    for part in wanted.split("/"):
        # Listing the folder for each chart in it would take the square of its size.
        if normalised_path(as_written) == part and os.path.lexists(found / as_written):
            found /= as_written
            continue
        entries = found.iterdir() if found.is_dir() else ()
        names = [each for each in entries if normalised_path(each.name) == part]
        if not names:
            return None
        found = max(sorted(names), key=lambda each: each.name in as_written)
    if not (found.is_file() and found.stat().st_size):
        return None
    folders = (chart.parent.resolve(), chart.resolve().parent)
    return found if any(map(found.resolve().is_relative_to, folders)) else None


def _unpack(path: Path, wanted: str, folder: Path) -> Path | None:
    with open_archive(path) as archive:
        for entry in archive.infolist():
            for name in entry_names(entry):
                if normalised_path(name) == wanted and entry.file_size:
                    plain = PurePosixPath(name.replace("\\", "/"))
                    suffix = plain.suffix if plain.suffix[1:].isalnum() else ""
                    target = folder / safe_file_name(plain.stem, suffix[:10])
                    with archive.open(entry) as source, target.open("wb") as copy:
                        shutil.copyfileobj(source, copy)
                    return target
    return None
