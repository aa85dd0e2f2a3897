"""One retraining, checked on the visitor's own held-out bars."""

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
from inkbeat_export.adaptation.music_bias import RemainingSong, onset_lean, rests_lacking
from inkbeat_export.adaptation.phrases import Phrases, phrases_of

_FEWEST_NOTES = 6
_LEAST_GAIN = 0.02
"""For a mapper to leave the base model. Less than this on an intro is lost on the rest."""
_BACKING_OFF = (1, 0.7, 0.5, 0.35, 0)
"""A drummer's slips fail a bold taste on the held-out bars, where a milder one passes."""


class Retrainer:
    """Every retraining starts from the base weights, so withdrawn notes leave no trace."""

    def __init__(self, base: Weights) -> None:
        self._learner = TrainableWriter(base)

    def retrain(self, request: RetrainingRequest) -> RetrainingReply:
        phrases = phrases_of(request.teachings)
        if phrases is None or not _is_enough(phrases):
            return RetrainingReply(RetrainingOutcome(RetrainingStatus.TOO_LITTLE), {}, {})
        boldest = self._boldness(phrases, request.teachings)
        check, lessons = phrases.only(phrases.held_out), phrases.only(~phrases.held_out)
        learner = self._learner
        learner.use(request.rival)
        old = learner.see(check).loss

        learner.use({})
        learner.descend(lessons, request.recipe)
        descended = learner.weights()
        for boldness in sorted({boldest * step for step in _BACKING_OFF}, reverse=True):
            learner.use(descended)
            self._add_taste(lessons, boldness, None)
            gain = 1 - learner.see(check).loss / old
            if gain > (0 if boldness or request.rival else _LEAST_GAIN):
                break
        else:
            return RetrainingReply(RetrainingOutcome(RetrainingStatus.NO_BETTER, gain), {}, {})
        trial = learner.weights()

        learner.use({})
        learner.descend(phrases, request.recipe)
        self._add_taste(phrases, boldness, request.teachings[-1])
        return RetrainingReply(
            RetrainingOutcome(RetrainingStatus.LEARNT, gain), learner.weights(), trial
        )

    def _boldness(self, phrases: Phrases, teachings: Sequence[TrainingData]) -> float:
        self._learner.use({})
        seen = self._learner.see(phrases)
        instances = [each.instances + 1 for each in teachings]
        drummed = np.average([each.drummed for each in teachings], weights=instances)
        return max(taste.boldness(seen.read, seen.write, seen.figures), float(drummed))

    def _add_taste(self, phrases: Phrases, boldness: float, song: TrainingData | None) -> None:
        """With a `song`, fit the taste to all of it, and keep it from drowning the music."""
        learner, whole = self._learner, None
        if song and boldness:
            ahead = RemainingSong.of(song)
            learner.add_figure_taste(boldness**2 * onset_lean(ahead, phrases))
            whole = learner.odds_of(ahead)
        seen = learner.see(phrases)
        if boldness:
            figures = taste.figure_taste(seen.read, seen.figures, whole, boldness)
            if whole:
                figures += boldness**2 * rests_lacking(whole, figures)
            learner.add_figure_taste(figures, PLACES)
        learner.add_big_taste(taste.big_taste(seen.big_chances, seen.big, boldness))


def _is_enough(phrases: Phrases) -> bool:
    taught = phrases.lessons.weight > 0
    notes = STRUCK[phrases.lessons.figures[taught]].sum()
    return notes >= _FEWEST_NOTES and 0 < phrases.held_out[taught].mean() < 1
