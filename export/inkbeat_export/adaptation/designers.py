"""The paper's simulation: retrain on a real designer's opening, and score the rest of the chart."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import torch

from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.partner.adaptation.messages import RetrainingRequest, Weights
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.composer import Partner
from inkbeat.partner.mel import FRAME_MS
from inkbeat.partner.patterns import pattern_score
from inkbeat.partner.recipe import Recipe
from inkbeat.partner.song_analysis import SongAnalysis
from inkbeat.partner.variety import VARIETY
from inkbeat.partner.writing.example import make_example
from inkbeat_export.adaptation.retraining import Retrainer
from inkbeat_export.evaluation.charts import TOLERANCE_MS
from inkbeat_export.evaluation.metrics import onset_f1
from inkbeat_export.networks.writer import Writer, as_batch

_MIN_NOTES_LEFT = 16


class DesignerChart(NamedTuple):
    """One human chart, with the partner that is measured on it."""

    title: str
    chart: Chart
    analysis: SongAnalysis
    partner: Partner

    def opening(self, delta: int) -> Span:
        start_ms = max(self.chart.notes[0].time_ms, 0)
        return Span(start_ms, start_ms + delta * FRAME_MS)

    def outlasts(self, delta: int) -> bool:
        end_ms = self.opening(delta).end_ms
        left = (end_ms <= note.time_ms < self.analysis.duration_ms for note in self.chart.notes)
        return sum(left) >= _MIN_NOTES_LEFT

    def retrained(self, data: TrainingData, recipe: Recipe) -> Weights:
        """Return the new weights, which are empty if the base weights were kept."""
        return _retrainer(self.partner).retrain(RetrainingRequest((data,), recipe, {})).weights


class ContinuationScore(NamedTuple):
    """How well the partner predicts and writes a designer's chart after its opening."""

    loss: float
    """The writer's training loss in nats: from the music alone, plus given the notes before."""
    write_loss: float
    """The second of those."""
    accuracy: float
    """F1 of the notes written, where a match has the designer's time and colour."""
    variety: float
    """The paper's Overall Pattern Score."""
    share: float
    """How much of the chart is left after the opening."""


def score(designer: DesignerChart, delta: int, recipe: Recipe | None) -> ContinuationScore:
    """Retrain on the opening and score the rest. Without a recipe, this is the control."""
    _, chart, analysis, partner = designer
    opening = designer.opening(delta)
    rest = Span(opening.end_ms, chart.notes[-1].last_ms + 1)
    data = TrainingData.of(analysis, chart, [opening])
    if recipe:
        partner = partner.with_weights(designer.retrained(data, recipe))

    example = make_example(analysis, chart, [Span(opening.start_ms, rest.end_ms)])
    later = example.weight * (example.start_ms >= rest.start_ms)
    with torch.no_grad():
        losses = Writer.from_weights(partner.weights).losses(as_batch([example]))
    write, read = (float(each[0].numpy() @ later) for each in losses[:2])

    notes = partner.fill(analysis, data.chart, rest, seed=0, variety=VARIETY)
    written = replace(chart, notes=tuple(notes))
    human = TrainingData.of(analysis, chart, [rest]).chart
    # Kats are moved past the end of the song, so that only notes of one colour can match.
    times_ms = (
        np.sort([n.time_ms + n.kind.is_kat * 2 * rest.end_ms for n in each.notes if n.kind.is_hit])
        for each in (human, written)
    )
    accuracy = onset_f1(next(times_ms), next(times_ms), TOLERANCE_MS)
    variety = pattern_score(written, analysis.duration_ms)
    return ContinuationScore(
        write + read, write, accuracy, variety, float(later.sum() / example.weight.sum())
    )


@cache
def _retrainer(partner: Partner) -> Retrainer:
    return Retrainer(partner.weights)
