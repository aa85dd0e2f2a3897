"""One retraining, validated on the visitor's own held-out bars."""

from collections.abc import Sequence

import numpy as np

from inkbeat.partner.adaptation.messages import (
    RetrainingOutcome,
    RetrainingReply,
    RetrainingRequest,
    RetrainingStatus,
    Weights,
)
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.features import PLACES
from inkbeat.partner.writing.figures import STRUCK
from inkbeat_export.adaptation import taste
from inkbeat_export.adaptation.learner import TrainableWriter
from inkbeat_export.adaptation.music_bias import RemainingSong, onset_bias, rest_bias
from inkbeat_export.adaptation.phrases import Phrases, phrases_of

_MIN_NOTES = 6
_MIN_GAIN = 0.02
"""For a mapper to leave the base model. Less than this on an intro is lost on the rest."""
_BACKING_OFF = (1, 0.7, 0.5, 0.35, 0)
"""A drummer's slips fail a full taste on the held-out bars, where a milder one passes."""


class Retrainer:
    """Retrains the writer, always from the base weights, so withdrawn notes leave no trace."""

    def __init__(self, base: Weights) -> None:
        self._writer = TrainableWriter(base)

    def retrain(self, request: RetrainingRequest) -> RetrainingReply:
        phrases = phrases_of(request.songs)
        if phrases is None or not _is_enough(phrases):
            return RetrainingReply(RetrainingOutcome(RetrainingStatus.TOO_LITTLE), {}, {})
        max_confidence = self._confidence(phrases, request.songs)
        validation, training = phrases.only(phrases.held_out), phrases.only(~phrases.held_out)
        writer = self._writer
        writer.use(request.baseline_weights)
        old = writer.predict(validation).loss

        writer.use({})
        writer.train(training, request.recipe)
        trained = writer.weights()
        for confidence in sorted({max_confidence * step for step in _BACKING_OFF}, reverse=True):
            writer.use(trained)
            self._add_taste(training, confidence, None)
            gain = 1 - writer.predict(validation).loss / old
            if gain > (0 if confidence or request.baseline_weights else _MIN_GAIN):
                break
        else:
            return RetrainingReply(RetrainingOutcome(RetrainingStatus.NO_BETTER, gain), {}, {})
        holdout_weights = writer.weights()

        writer.use({})
        writer.train(phrases, request.recipe)
        self._add_taste(phrases, confidence, request.songs[-1])
        return RetrainingReply(
            RetrainingOutcome(RetrainingStatus.LEARNT, gain), writer.weights(), holdout_weights
        )

    def _confidence(self, phrases: Phrases, songs: Sequence[TrainingData]) -> float:
        self._writer.use({})
        predicted = self._writer.predict(phrases)
        instances = [each.instances + 1 for each in songs]
        drummed = np.average([each.drummed for each in songs], weights=instances)
        return max(
            taste.confidence(predicted.read, predicted.write, predicted.figures), float(drummed)
        )

    def _add_taste(self, phrases: Phrases, confidence: float, song: TrainingData | None) -> None:
        """With a `song`, fit the taste to all of it, and keep it from overriding the music."""
        writer, whole = self._writer, None
        if song and confidence:
            remaining = RemainingSong.of(song)
            writer.add_figure_taste(confidence**2 * onset_bias(remaining, phrases))
            whole = writer.read_song(remaining)
        predicted = writer.predict(phrases)
        if confidence:
            figures = taste.figure_taste(predicted.read, predicted.figures, whole, confidence)
            if whole:
                figures += confidence**2 * rest_bias(whole, figures)
            writer.add_figure_taste(figures, PLACES)
        writer.add_big_taste(
            taste.big_taste(predicted.big_probabilities, predicted.big, confidence)
        )


def _is_enough(phrases: Phrases) -> bool:
    charted = phrases.examples.weight > 0
    notes = STRUCK[phrases.examples.figures[charted]].sum()
    return notes >= _MIN_NOTES and 0 < phrases.held_out[charted].mean() < 1
