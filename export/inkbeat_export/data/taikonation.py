"""The TaikoNation corpus: mel frames, each song with one expert chart and no tempo."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.errors import InputError
from inkbeat.partner.mel import BANDS, time_of
from inkbeat_export.data.fitting import fit_grid
from inkbeat_export.data.song import DatasetSong

SONGS_FOLDER, CHARTS_FOLDER = "input_songs", "input_charts_nr"
KINDS = (None, Kind.DON, Kind.KAT, Kind.BIG_DON, Kind.BIG_KAT, Kind.ROLL, Kind.SWELL)
"""The kind of note that each label stands for."""


def read_corpus(folder: Path) -> Iterator[DatasetSong]:
    """Yield the songs that have both of their files, which share a leading number."""
    charts = _by_number(folder / CHARTS_FOLDER)
    for number, path in _by_number(folder / SONGS_FOLDER).items():
        if number in charts:
            mel = in_time_order(_rows(path, BANDS))
            labels = _rows(charts[number], len(KINDS)).argmax(axis=1)[: len(mel)]
            labels = np.pad(labels, (0, len(mel) - len(labels)))
            notes = tuple(_notes(labels))
            grid = fit_grid(notes)
            chart = Chart("Expert", Level.ONI, grid.timing, notes)
            yield DatasetSong(path.stem.removesuffix(" Input"), (chart,), mel, grid, labels)


def in_time_order(rows: np.ndarray) -> np.ndarray:
    """Undo the published order, which is that of the names 1.wav, 10.wav, 100.wav and so on."""
    chunks = sorted(range(1, len(rows) + 1), key=lambda chunk: f"{chunk}.wav")
    return rows[np.argsort(chunks)]


def _by_number(folder: Path) -> dict[str, Path]:
    numbers = ((re.match(r"\d+", path.name), path) for path in sorted(folder.glob("*.npy")))
    return {number[0]: path for number, path in numbers if number}


def _rows(path: Path, columns: int) -> np.ndarray:
    try:
        rows = np.load(path)
    except (ValueError, EOFError) as error:
        raise InputError(f"{path}: this is not a NumPy array, or it is cut short") from error
    if rows.ndim != 2 or rows.shape[1] != columns or not np.isfinite(rows).all():
        raise InputError(f"{path}: expected rows of {columns} finite numbers")
    return rows


def _notes(labels: np.ndarray) -> Iterator[Note]:
    times_ms = time_of(np.arange(len(labels))).tolist()
    frames = zip(labels.tolist(), times_ms, strict=True)
    for label, run in groupby(frames, key=lambda frame: frame[0]):
        if kind := KINDS[label]:
            run_ms = [time_ms for _, time_ms in run]
            if kind.is_hit:
                yield from (Note(time_ms, kind) for time_ms in run_ms)
            else:
                yield Note(run_ms[0], kind, run_ms[-1])
