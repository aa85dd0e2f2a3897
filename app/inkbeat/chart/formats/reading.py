"""Reading a chart file of any format."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from inkbeat.chart.formats import limits
from inkbeat.chart.formats.archive import entry_path, normalised_path, open_archive
from inkbeat.chart.formats.osu.read import OtherModeError, read_osu
from inkbeat.chart.formats.tja.read import read_tja
from inkbeat.chart.model import ChartSet
from inkbeat.errors import InputError
from inkbeat.files import NOT_UNICODE, decode_text, is_unicode

CHART_SUFFIXES = (".osz", ".osu", ".tja")


def chart_suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in CHART_SUFFIXES:
        raise InputError(f"{path}: a chart's name must end in .osz, .osu or .tja")
    return suffix


def read_charts(path: Path) -> ChartSet:
    """Read every taiko difficulty, in file order. Needs no audio.

    Raises `OtherModeError` if the file is for another osu! game, and otherwise `InputError`.
    """
    if not path.is_file():
        cause = "this is not a chart file" if path.exists() else "there is no such file"
        raise InputError(f"{path}: {cause}")
    suffix, size = chart_suffix(path), path.stat().st_size
    if not size:
        raise InputError(f"{path}: the file is empty")
    try:
        if suffix == ".osz":
            return _read_osz(path)
        limits.check_text_size(size, str(path))
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    text = decode_text(data, str(path), japanese_first=True)
    return _with_doubt((read_tja if suffix == ".tja" else read_osu)(text, str(path)), data)


def _with_doubt(song: ChartSet, data: bytes) -> ChartSet:
    """Text that reads as Shift-JIS may as well be Chinese, Korean or Western."""
    is_sure = (song.title + song.artist).isascii() or is_unicode(data)
    return song if is_sure else replace(song, doubt=NOT_UNICODE)


def _read_osz(path: Path) -> ChartSet:
    texts = list(_osu_texts(path))
    # Counting lines refuses a huge set long before reading its notes would.
    objects = (text.partition("[HitObjects]")[2].strip() for _, text, _ in texts)
    limits.check_note_total(sum(each.count("\n") for each in objects), str(path))
    sets, refusals = [], []
    for name, text, data in texts:
        try:
            sets.append(_from_root(_with_doubt(read_osu(text, f"{path}/{name}"), data), name))
        except OtherModeError as error:
            refusals.append(OtherModeError(str(error), _from_root(error.song, name)))
        limits.check_note_total(sum(len(each.charts[0].notes) for each in sets), str(path))
    if not sets:
        raise refusals[0] if refusals else InputError(f"{path}: there is no .osu chart in it")
    usual = normalised_path(sets[0].audio_name)
    charts = (
        replace(
            chart, audio_name="" if normalised_path(each.audio_name) == usual else each.audio_name
        )
        for each in sets
        for chart in each.charts
    )
    unread = [name for each in sets for name in each.unread]
    if refusals:
        unread.append("charts for other games")
    with open_archive(path) as archive:
        files = sum(not entry.is_dir() for entry in archive.infolist())
    if files > len(texts) + len({normalised_path(each.audio_name) for each in sets}):
        unread.append("the archive's other files")
    return replace(sets[0], charts=tuple(charts), unread=tuple(dict.fromkeys(unread)))


def _osu_texts(path: Path) -> Iterator[tuple[PurePosixPath, str, bytes]]:
    with open_archive(path) as archive:
        entries = [entry for entry in archive.infolist() if _is_chart(entry)]
        limits.check_chart_count(len(entries), str(path))
        limits.check_text_size(sum(entry.file_size for entry in entries), str(path))
        for entry in entries:
            name = entry_path(entry)
            with archive.open(entry) as file:
                data = file.read(limits.MAX_TEXT_BYTES)
            yield name, decode_text(data, f"{path}/{name}", japanese_first=True), data


def _is_chart(entry: zipfile.ZipInfo) -> bool:
    """macOS adds a hidden `._` metadata file for each file that it zips."""
    name = normalised_path(entry.filename).rpartition("/")[2]
    return name.endswith(".osu") and not name.startswith("._") and not entry.is_dir()


def _from_root(song: ChartSet, chart_name: PurePosixPath) -> ChartSet:
    """Name the files from the archive's root, for a set that was zipped inside a folder."""

    def from_root(name: str) -> str:
        return f"{chart_name.parent}/{name}" if name and chart_name.parent.name else name

    return replace(
        song, audio_name=from_root(song.audio_name), picture_name=from_root(song.picture_name)
    )
