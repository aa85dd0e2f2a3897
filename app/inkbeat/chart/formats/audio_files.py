"""Finding the audio that a chart names."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from inkbeat.chart.formats.archive import entry_names, leaves_folder, normalised_path, open_archive
from inkbeat.chart.formats.credits import safe_file_name
from inkbeat.errors import InputError

GAME_AUDIO_SUFFIXES = (".mp3", ".ogg", ".wav")
"""What osu! and the TJA simulators all play."""


class MissingAudioError(InputError):
    """The chart reads, but its audio is not where it says."""


@contextmanager
def chart_audio(path: Path, audio_name: str) -> Iterator[Path]:
    """Yield the audio of the chart file or archive at `path`, as a file that lasts for the block.

    Letter case and the kind of slash do not matter. Of a name that points outside the chart's
    folder, only the last part is looked for, inside it.
    """
    name = audio_name.strip().strip('"')
    if not normalised_path(name):
        raise MissingAudioError(f"{path}: the chart names no audio file")
    wanted = (
        normalised_path(name).rpartition("/")[2] if leaves_folder(name) else normalised_path(name)
    )
    cause = "outside its folder" if leaves_folder(name) else "missing or empty"
    missing = MissingAudioError(f"{path}: its audio file {name!r} is {cause}")
    if path.suffix.lower() != ".osz":
        found = _find_beside(path, wanted, name)
        if found is None:
            raise missing
        yield found
        return
    with tempfile.TemporaryDirectory(prefix="inkbeat-") as folder:
        unpacked = _unpack(path, wanted, Path(folder))
        if unpacked is None:
            raise missing
        yield unpacked


def _find_beside(chart: Path, wanted: str, as_written: str) -> Path | None:
    found = chart.parent
    for part in wanted.split("/"):
        # Listing the folder for each chart in it would take the square of its size.
        if normalised_path(as_written) == part and os.path.lexists(found / as_written):
            found /= as_written
            continue
        names = (
            [each for each in found.iterdir() if normalised_path(each.name) == part]
            if found.is_dir()
            else []
        )
        if not names:
            return None
        found = max(sorted(names), key=lambda each: each.name in as_written)
    folders = (chart.parent.resolve(), chart.resolve().parent)
    inside = (
        found.is_file()
        and found.stat().st_size
        and any(map(found.resolve().is_relative_to, folders))
    )
    return found if inside else None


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
