"""Composing: filling a span of a chart with notes, or writing whole charts."""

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
from inkbeat.partner.writing.constraints import note_constraints
from inkbeat.partner.writing.example import with_context
from inkbeat.partner.writing.features import BeatFeatures, beat_features
from inkbeat.partner.writing.figures import UNKNOWN
from inkbeat.partner.writing.repeats import REACH_PULSES

CHARTER = "Inkbeat"

_WHOLE_SONG = Span(0, math.inf)
_NEAR_MS = 10_000
"""Notes further from a span than this do not constrain it, and no rule links them to it."""


class Partner:
    """The trained model that writes taiko notes for a song.

    The same arguments always give the same notes. Any thread may call it.
    """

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
        analysis: SongAnalysis,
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
        features = beat_features(analysis, chart.timing)
        rows = features.pulses.touching(span)
        if not rows:
            return []
        encoding = inference.read(
            self._read, features, with_context(rows, len(features.pulses)), [chart.level]
        )
        reach_ms = REACH_PULSES * features.pulses.length_ms[rows.start]
        recalled = _around(chart.notes, span, reach_ms)
        given = inference.written_so_far(features.pulses.encode(recalled), rows)
        near = replace(chart, notes=_around(recalled, span, _NEAR_MS))
        (notes,) = self._write_hits(features, encoding, span, [near], given, seed, variety, density)
        return list(mend(notes, chart.timing, chart.level, fixed=near.notes))

    def compose(
        self,
        analysis: SongAnalysis,
        timing: Timing,
        level: Level,
        *,
        seed: int,
        variety: float = VARIETY,
    ) -> Chart:
        """Return a whole chart, with big notes, rolls, swells and kiai."""
        return self.compose_levels(analysis, timing, [level], seed=seed, variety=variety)[0]

    def compose_levels(
        self,
        analysis: SongAnalysis,
        timing: Timing,
        levels: Sequence[Level],
        *,
        seed: int,
        variety: float = VARIETY,
    ) -> list[Chart]:
        """Return a chart for each level, in little more time than one takes."""
        features = beat_features(analysis, timing)
        encoding = inference.read(self._read, features, range(len(features.pulses)), levels)
        charts = [
            Chart(
                name=CRITERIA[level].name,
                level=level,
                timing=timing,
                notes=tuple(ornaments.holds(features, logits)),
                kiai=features.kiai,
                charter=CHARTER,
                ai_assisted=True,
            )
            for level, logits in zip(levels, encoding.ornaments, strict=True)
        ]
        given = np.full(len(features.pulses), UNKNOWN)
        hits = self._write_hits(features, encoding, _WHOLE_SONG, charts, given, seed, variety, 1.0)
        return [
            replace(chart, notes=mend([*chart.notes, *notes], timing, chart.level))
            for chart, notes in zip(charts, hits, strict=True)
        ]

    def _write_hits(
        self,
        features: BeatFeatures,
        encoding: inference.MusicEncoding,
        span: Span,
        charts: Sequence[Chart],
        given: np.ndarray,
        seed: int,
        variety: float,
        density: float,
    ) -> list[list[Note]]:
        pulses = features.pulses
        rows = pulses.touching(span)
        inside = encoding.part(rows)
        constraints = [
            note_constraints(features, rows, span, chart.level, chart.notes) for chart in charts
        ]
        chooser = FigureChooser(
            inside.logits,
            constraints,
            pulses.start_ms[rows.start : rows.stop],
            pulses.length_ms[rows.start : rows.stop],
            [np.random.default_rng([seed % 2**64, chart.level.rank]) for chart in charts],
            variety=variety,
            density=density,
            straight=features.straight,
        )
        written = inference.write(self._write, features, encoding, rows, given, chooser)
        return [
            ornaments.hits(pulses, rows, figures, limits.kept, logits, chart.level)
            for chart, figures, limits, logits in zip(
                charts, written, constraints, inside.ornaments, strict=True
            )
        ]


def _around(notes: Sequence[Note], span: Span, reach_ms: float) -> tuple[Note, ...]:
    """Return the notes within `reach_ms` of the span, with any earlier hold that lasts into it."""
    from_ms = span.start_ms - reach_ms
    first, last = (bisect_left(notes, (ms,)) for ms in (from_ms, span.end_ms + reach_ms))
    held = (note for note in notes[:first] if note.end_ms and note.end_ms >= from_ms)
    return (*held, *notes[first:last])
