"""The stored format of a named style: training data, from which any model can learn."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from inkbeat.chart.formats.stored import chart_from_data, chart_to_data
from inkbeat.chart.notes import Span
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.archive import archive_bytes, read_archive
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.song_analysis import SongAnalysis

_VERSION = 1
_ARRAYS = ("evidence", "attack", "loudness_db", "timbre")
"""Part of the stored format, so not shared with the song cache, which may change freely."""


def style_bytes(training_data: Sequence[TrainingData]) -> bytes:
    songs = [
        {
            "duration_ms": each.analysis.duration_ms,
            "chart": chart_to_data(each.chart),
            "spans": each.spans,
            "drummed": each.drummed,
        }
        for each in training_data
    ]
    arrays = {
        f"{index}.{name}": getattr(each.analysis, name)
        for index, each in enumerate(training_data)
        for name in _ARRAYS
    }
    return archive_bytes(_VERSION, {"songs": songs}, arrays)


def read_style(data: bytes) -> list[TrainingData]:
    """Raise `InputError` for a damaged style, or one from a newer release."""
    with read_archive(data, _VERSION, "style") as (metadata, arrays):
        return [_read_song(index, song, arrays) for index, song in enumerate(metadata["songs"])]


def _read_song(index: int, song: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> TrainingData:
    chart = chart_from_data(song["chart"])
    own = {name: arrays[f"{index}.{name}"] for name in _ARRAYS}
    analysis = SongAnalysis(
        song["duration_ms"], FoundGrid(chart.timing, 1.0), listener_id="", **own
    )
    spans = [Span(*span) for span in song["spans"]]
    return TrainingData.of(analysis, chart, spans, drummed=song["drummed"])
