"""The partner: it fills a stretch of a chart, or writes whole ones."""

import copy
import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from inkbeat.chart.criteria import CRITERIA
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Note, Span
from inkbeat.chart.rules import mend
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.partner.graph import OnnxGraph
from inkbeat.partner.model_file import PartnerModel, shipped_model
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.variety import VARIETY
from inkbeat.partner.writing import inference, ornaments
from inkbeat.partner.writing.chooser import FigureChooser
from inkbeat.partner.writing.constraints import room_for
from inkbeat.partner.writing.example import LEVEL_INDEX, with_context
from inkbeat.partner.writing.features import BeatFeatures, beat_features
from inkbeat.partner.writing.figures import UNKNOWN
from inkbeat.partner.writing.repeats import REACH_PULSES

CHARTER = "Inkbeat"

_WHOLE_SONG = Span(0, math.inf)
_NEAR_MS = 10_000
"""Notes further from a span than this take no room in it, and no rule links them to it."""


class Partner:
    """The same arguments always give the same notes. Any thread may call it."""

    def __init__(self, model: PartnerModel) -> None:
        self.model = model
        self._read = OnnxGraph(model.read, model.weights)
        self._write = OnnxGraph(model.write, model.weights)

    @classmethod
    def load(cls, path: Path | None = None) -> "Partner":
        """Load a model file, by default the shipped one. Raises `InputError` for a broken one."""
        return cls(PartnerModel.load(path) if path else shipped_model())

    @property
    def weights(self) -> dict[str, np.ndarray]:
        """The writer's weights, under their names in torch."""
        return dict(self.model.weights)

    def with_weights(self, changed: Mapping[str, np.ndarray]) -> "Partner":
        """Return a partner with some of the writer's weights replaced. This one is unchanged."""
        weights = self.weights
        for name, weight in changed.items():
            fits = name in weights and weight.shape == weights[name].shape
            if not fits or not np.isfinite(weight).all():
                raise InputError(f"the weights named {name} do not fit this chart model")
            weights[name] = np.array(weight, np.float32)
        other = copy.copy(self)
        other.model = replace(self.model, weights=weights)
        other._read = self._read.with_weights(weights)
        other._write = self._write.with_weights(weights)
        return other

    def fill(
        self,
        hearing: SongAnalysis,
        chart: Chart,
        span: Span,
        *,
        seed: int,
        variety: float = VARIETY,
        density: float = 1.0,
    ) -> list[Note]:
        """Return new hits inside `span` that go with the chart's notes and keep clear of them.

        A `density` above 1 writes more notes, and below 1 fewer.
        """
        sheet = beat_features(hearing, chart.timing)
        rows = sheet.pulses.touching(span)
        if not rows:
            return []
        reading = inference.read(
            self._read, sheet, with_context(rows, len(sheet.pulses)), [chart.level]
        )
        reach_ms = REACH_PULSES * sheet.pulses.length_ms[rows.start]
        recalled = _around(chart.notes, span, reach_ms)
        given = inference.written_so_far(sheet.pulses.played(recalled), rows)
        near = replace(chart, notes=_around(recalled, span, _NEAR_MS))
        (notes,) = self._hits(sheet, reading, span, [near], given, seed, variety, density)
        return list(mend(notes, chart.timing, chart.level, fixed=near.notes))

    def compose(
        self,
        hearing: SongAnalysis,
        timing: Timing,
        level: Level,
        *,
        seed: int,
        variety: float = VARIETY,
    ) -> Chart:
        """Return a whole chart, with big notes, rolls, swells and kiai."""
        return self.compose_levels(hearing, timing, [level], seed=seed, variety=variety)[0]

    def compose_levels(
        self,
        hearing: SongAnalysis,
        timing: Timing,
        levels: Sequence[Level],
        *,
        seed: int,
        variety: float = VARIETY,
    ) -> list[Chart]:
        """Return a chart for each level, in little more time than one takes."""
        sheet = beat_features(hearing, timing)
        reading = inference.read(self._read, sheet, range(len(sheet.pulses)), levels)
        charts = [
            Chart(
                name=CRITERIA[level].name,
                level=level,
                timing=timing,
                notes=tuple(ornaments.holds(sheet, odds)),
                kiai=sheet.pulses.spans(sheet.chorus),
                charter=CHARTER,
                ai_assisted=True,
            )
            for level, odds in zip(levels, reading.ornaments, strict=True)
        ]
        given = np.full(len(sheet.pulses), UNKNOWN)
        hits = self._hits(sheet, reading, _WHOLE_SONG, charts, given, seed, variety, 1.0)
        return [
            replace(chart, notes=mend([*chart.notes, *notes], timing, chart.level))
            for chart, notes in zip(charts, hits, strict=True)
        ]

    def _hits(
        self,
        sheet: BeatFeatures,
        reading: inference.MusicEncoding,
        span: Span,
        charts: Sequence[Chart],
        given: np.ndarray,
        seed: int,
        variety: float,
        density: float,
    ) -> list[list[Note]]:
        pulses = sheet.pulses
        rows = pulses.touching(span)
        inside = reading.part(rows)
        rooms = [room_for(sheet, rows, span, chart.level, chart.notes) for chart in charts]
        chooser = FigureChooser(
            inside.odds,
            rooms,
            pulses.start_ms[rows.start : rows.stop],
            pulses.length_ms[rows.start : rows.stop],
            [np.random.default_rng([seed % 2**64, LEVEL_INDEX[chart.level]]) for chart in charts],
            variety=variety,
            density=density,
            straight=sheet.straight,
        )
        written = inference.write(self._write, sheet, reading, rows, given, chooser)
        return [
            ornaments.hits(pulses, rows, figures, room.kept, odds, chart.level)
            for chart, figures, room, odds in zip(
                charts, written, rooms, inside.ornaments, strict=True
            )
        ]


def _around(notes: Sequence[Note], span: Span, reach_ms: float) -> tuple[Note, ...]:
    """Return the notes within `reach_ms` of the span, with any earlier hold that lasts into it."""
    from_ms = span.start_ms - reach_ms
    first, last = (bisect_left(notes, (ms,)) for ms in (from_ms, span.end_ms + reach_ms))
    held = (note for note in notes[:first] if note.end_ms and note.end_ms >= from_ms)
    return (*held, *notes[first:last])
