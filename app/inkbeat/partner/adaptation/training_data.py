"""The training data from one song: the spans that a visitor has charted, and their music."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from inkbeat.chart.editing.note_array import (
    NOTE_DTYPE,
    NoteArray,
    NoteAuthor,
    masked,
    to_array,
    to_notes,
)
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.partner.mel import FRAME_MS
from inkbeat.partner.song_analysis import SongAnalysis


class TrainingData(NamedTuple):
    """A visitor's notes and rests inside `spans`. The song outside them is unwritten."""

    analysis: SongAnalysis
    header: Chart
    """The level and the timing."""
    packed_notes: bytes
    """A `NoteArray`. Thousands of `Note` objects would stall a frame in the garbage collector."""
    spans: tuple[Span, ...]
    drummed: bool = False
    """Played live to show a rhythm, which is then learnt whatever music it was played to."""

    @classmethod
    def of(
        cls,
        analysis: SongAnalysis,
        chart: Chart,
        spans: Iterable[Span],
        *,
        drummed: bool = False,
        rows: NoteArray | None = None,
    ) -> "TrainingData":
        """Merge spans that overlap, and leave out whatever lies beyond them or the song.

        `rows`, if given, replace the notes of `chart`.
        """
        merged: list[Span] = []
        for start_ms, end_ms in sorted(spans):
            start_ms, end_ms = max(start_ms, 0), min(end_ms, analysis.duration_ms)
            if start_ms >= end_ms:
                continue
            if merged and start_ms <= merged[-1].end_ms:
                last = merged.pop()
                start_ms, end_ms = last.start_ms, max(end_ms, last.end_ms)
            merged.append(Span(start_ms, end_ms))
        rows = to_array(chart.notes, NoteAuthor.GIVEN) if rows is None else rows
        edges_ms = np.ravel(merged)
        rows = masked(rows, edges_ms.searchsorted(rows["time_ms"], "right") % 2 == 1)
        rows["author"], rows["reviewed"] = NoteAuthor.GIVEN, False
        header = Chart("", chart.level, chart.timing)
        return cls(analysis, header, rows.tobytes(), tuple(merged), drummed)

    @property
    def chart(self) -> Chart:
        """Made anew on each call."""
        return replace(
            self.header, notes=tuple(to_notes(np.frombuffer(self.packed_notes, NOTE_DTYPE)))
        )

    @property
    def instances(self) -> int:
        """The number of 23 ms frames charted."""
        return int(sum(span.end_ms - span.start_ms for span in self.spans) / FRAME_MS)

    @property
    def song_key(self) -> int:
        """The same for every analysis of one song, whichever model made it."""
        return zlib.crc32(self.analysis.loudness_db.tobytes())

    def has_same_notes(self, other: "TrainingData") -> bool:
        mine, theirs = ((each.header, each.packed_notes, each.spans) for each in (self, other))
        return mine == theirs
