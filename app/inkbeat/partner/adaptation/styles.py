"""A named style: what a visitor charted and its music, from which any model can learn."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from inkbeat.chart.formats.stored import chart_from_data, chart_to_data
from inkbeat.chart.notes import Span
from inkbeat.errors import InputError
from inkbeat.partner.adaptation.teaching import Teaching
from inkbeat.partner.grid import FoundGrid
from inkbeat.partner.hearing import Hearing

_VERSION = 1
_ARRAYS = ("evidence", "attack", "loudness_db", "timbre")


def style_bytes(teachings: Sequence[Teaching]) -> bytes:
    songs = [
        {
            "duration_ms": each.hearing.duration_ms,
            "chart": chart_to_data(each.chart),
            "spans": each.spans,
            "drummed": each.drummed,
        }
        for each in teachings
    ]
    arrays: dict[str, Any] = {
        f"{index}.{name}": getattr(each.hearing, name)
        for index, each in enumerate(teachings)
        for name in _ARRAYS
    }
    text = json.dumps({"version": _VERSION, "songs": songs})
    np.savez(file := io.BytesIO(), facts=np.frombuffer(text.encode(), np.uint8), **arrays)
    return file.getvalue()


def read_style(data: bytes) -> list[Teaching]:
    """Raise `InputError` for a damaged style, or one from a newer release."""
    try:
        with np.load(io.BytesIO(data)) as arrays:
            facts = json.loads(arrays["facts"].tobytes())
            if facts["version"] > _VERSION:
                raise InputError("this style was saved by a newer Inkbeat")
            return [
                _teaching(song, {name: arrays[f"{index}.{name}"] for name in _ARRAYS})
                for index, song in enumerate(facts["songs"])
            ]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError("this is not a style, or it is damaged") from error


def _teaching(song: dict[str, Any], arrays: dict[str, np.ndarray]) -> Teaching:
    chart = chart_from_data(song["chart"])
    hearing = Hearing(song["duration_ms"], FoundGrid(chart.timing, 1.0), listener_id="", **arrays)
    spans = [Span(*span) for span in song["spans"]]
    return Teaching.of(hearing, chart, spans, drummed=song["drummed"])
