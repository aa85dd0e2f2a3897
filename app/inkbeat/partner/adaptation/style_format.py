"""A named style: what a visitor charted and its music, from which any model can learn."""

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


def style_bytes(teachings: Sequence[TrainingData]) -> bytes:
    songs = [
        {
            "duration_ms": each.hearing.duration_ms,
            "chart": chart_to_data(each.chart),
            "spans": each.spans,
            "drummed": each.drummed,
        }
        for each in teachings
    ]
    arrays = {
        f"{index}.{name}": getattr(each.hearing, name)
        for index, each in enumerate(teachings)
        for name in _ARRAYS
    }
    return archive_bytes(_VERSION, {"songs": songs}, arrays)


def read_style(data: bytes) -> list[TrainingData]:
    """Raise `InputError` for a damaged style, or one from a newer release."""
    with read_archive(data, _VERSION, "style") as (facts, arrays):
        return [_teaching(index, song, arrays) for index, song in enumerate(facts["songs"])]


def _teaching(index: int, song: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> TrainingData:
    chart = chart_from_data(song["chart"])
    heard = {name: arrays[f"{index}.{name}"] for name in _ARRAYS}
    hearing = SongAnalysis(
        song["duration_ms"], FoundGrid(chart.timing, 1.0), listener_id="", **heard
    )
    spans = [Span(*span) for span in song["spans"]]
    return TrainingData.of(hearing, chart, spans, drummed=song["drummed"])
