"""Writing a set of charts, with its audio, in the format that a file's name asks for."""

import filecmp
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

from inkbeat.chart.formats.audio_files import MissingAudioError
from inkbeat.chart.formats.credits import one_line, safe_file_name
from inkbeat.chart.formats.osu.write import osu_text
from inkbeat.chart.formats.reading import chart_suffix
from inkbeat.chart.formats.tja.write import tja_files, tja_text
from inkbeat.chart.model import ChartSet, hardness
from inkbeat.errors import InputError
from inkbeat.files import refuse_existing, replacing

_NAME_PART_LENGTH = 40


def check_output(path: Path, *, force: bool) -> None:
    """Refuse a name of no chart format, or a file that exists, before any work is done."""
    chart_suffix(path)
    refuse_existing(path, force=force)


def back_up(path: Path) -> Path:
    """Copy a chart file to a free name beside it, which no game takes for a chart."""
    copies = map(path.with_name, _numbered(path.name, ".bak"))
    copy = next(each for each in copies if not each.exists())
    with replacing(copy) as temporary:
        shutil.copyfile(path, temporary)
    return copy


def write_charts(
    chart_set: ChartSet, path: Path, *, audio: Path | None = None, force: bool = False
) -> list[Path]:
    """Write the set and return the files made, `path` first. A refusal writes nothing.

    `audio` is copied as it is, into an `.osz` or beside a text chart. Difficulties that the
    format cannot hold in one file go beside it, as `name [difficulty].osu`.
    """
    check_output(path, force=force)
    if not chart_set.charts:
        raise InputError(f"{path}: there is no chart to write")
    if len(chart_set.by_audio()) > 1:
        raise InputError(f"{path}: these difficulties play to different audio files")
    if audio is not None and not (audio.is_file() and audio.stat().st_size):
        raise MissingAudioError(f"{audio}: the audio file is missing or empty")
    if chart_suffix(path) == ".osz":
        _write_osz(chart_set, path, audio)
        return [path]
    return _write_texts(chart_set, path, audio, force)


def _write_osz(chart_set: ChartSet, path: Path, audio: Path | None) -> None:
    if audio is None:
        raise MissingAudioError(f"{path}: an .osz needs the song's audio; .osu and .tja do not")
    chart_set = replace(chart_set, audio_name=f"audio{audio.suffix.lower()}")
    song = " - ".join(
        part[:_NAME_PART_LENGTH] for part in (chart_set.artist, chart_set.title) if part
    )
    taken: set[str] = set()
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for chart in chart_set.charts:
            entry = _entry(_unique_name(song, chart.name, ".osu", taken))
            archive.writestr(entry, osu_text(chart_set, chart), zipfile.ZIP_DEFLATED)
        entry = _entry(chart_set.audio_name)
        entry.compress_type = zipfile.ZIP_STORED
        with audio.open("rb") as source, archive.open(entry, "w") as copy:
            shutil.copyfileobj(source, copy)


def _entry(name: str) -> zipfile.ZipInfo:
    """Return an entry with no date, so that the same charts give the same archive."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    return entry


def _write_texts(chart_set: ChartSet, path: Path, audio: Path | None, force: bool) -> list[Path]:
    audio_copy = _audio_path(path, audio) if audio else None
    if audio_copy:
        chart_set = replace(chart_set, audio_name=audio_copy.name)
    (_, first), *others = _texts(chart_set, chart_suffix(path))
    texts = {path: first}
    taken = {path.name.casefold()}
    for name, text in others:
        sibling = path.with_name(_unique_name(path.stem, name, path.suffix, taken))
        check_output(sibling, force=force)
        texts[sibling] = text
    written = list(texts)
    with ExitStack() as stack:
        for target, text in texts.items():
            stack.enter_context(replacing(target)).write_bytes(text.encode())
        if audio and audio_copy and not audio_copy.exists():
            shutil.copyfile(audio, stack.enter_context(replacing(audio_copy)))
            written.append(audio_copy)
    return written


def _texts(chart_set: ChartSet, suffix: str) -> list[tuple[str, str]]:
    """Return each file's difficulty name and text. The hardest `.osu` comes first."""
    if suffix == ".tja":
        files = tja_files(chart_set.charts)
        return [(file[0].chart.name, tja_text(chart_set, file)) for file in files]
    charts = sorted(chart_set.charts, key=hardness, reverse=True)
    return [(chart.name, osu_text(chart_set, chart)) for chart in charts]


def _audio_path(path: Path, audio: Path) -> Path:
    """Choose a name beside the chart that holds this audio already, or nothing at all."""

    def holds_audio(target: Path) -> bool:
        return target.is_file() and (target.samefile(audio) or filecmp.cmp(audio, target, False))

    if audio.name == one_line(audio.name) and holds_audio(path.with_name(audio.name)):
        return path.with_name(audio.name)
    targets = map(path.with_name, _numbered(safe_file_name(path.stem), audio.suffix.lower()))
    return next(target for target in targets if not target.exists() or holds_audio(target))


def _numbered(stem: str, suffix: str) -> Iterator[str]:
    yield stem + suffix
    for number in count(2):
        yield f"{stem} ({number}){suffix}"


def _unique_name(song: str, difficulty: str, suffix: str, taken: set[str]) -> str:
    stem = safe_file_name(f"{song} [{difficulty[:_NAME_PART_LENGTH]}]")
    name = next(each for each in _numbered(stem, suffix) if each.casefold() not in taken)
    taken.add(name.casefold())
    return name
