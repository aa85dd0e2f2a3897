"""One retraining, checked on the visitor's own held-out bars."""

import numpy as np

from inkbeat.partner.adaptation.messages import Outcome, Reply, Request, Verdict, Weights
from inkbeat.partner.adaptation.recipe import Recipe
from inkbeat.partner.adaptation.teaching import Teaching
from inkbeat.partner.writing.figures import STRUCK
from inkbeat.partner.writing.sheet import PLACES
from inkbeat_export.adaptation import taste
from inkbeat_export.adaptation.following import Ahead, onset_lean, rests_lacking
from inkbeat_export.adaptation.learner import Learner
from inkbeat_export.adaptation.phrases import Phrases, phrases_of

_FEWEST_NOTES = 6
_DRUMMED_BOLDNESS = 0.9


class Retrainer:
    """Every retraining starts from the base weights, so withdrawn notes leave no trace."""

    def __init__(self, base: Weights) -> None:
        self._learner = Learner(base)

    def retrain(self, request: Request) -> Reply:
        phrases = phrases_of(request.teachings)
        if phrases is None or not _is_enough(phrases):
            return Reply(Outcome(Verdict.TOO_LITTLE), {}, {})
        learner, latest = self._learner, request.teachings[-1]
        learner.use({})
        seen = learner.see(phrases)
        boldness = taste.boldness(seen.read, seen.write, seen.figures)
        instances = [each.instances + 1 for each in request.teachings]
        drummed = np.average([each.drummed for each in request.teachings], weights=instances)
        boldness = max(boldness, _DRUMMED_BOLDNESS * float(drummed))

        check = phrases.only(phrases.held_out)
        learner.use(request.rival)
        old = learner.see(check).loss
        trial = self._fit(phrases.only(~phrases.held_out), request.recipe, boldness, None)
        gain = 1 - learner.see(check).loss / old
        if not gain > 0:
            return Reply(Outcome(Verdict.NO_BETTER, gain), {}, {})
        weights = self._fit(phrases, request.recipe, boldness, latest)
        return Reply(Outcome(Verdict.LEARNT, gain), weights, trial)

    def _fit(
        self, phrases: Phrases, recipe: Recipe, boldness: float, song: Teaching | None
    ) -> Weights:
        """With a `song`, fit the taste to all of it, and keep it from drowning the music."""
        learner = self._learner
        learner.use({})
        learner.descend(phrases, recipe)
        whole = None
        if song and boldness:
            ahead = Ahead.of(song)
            learner.add_figure_taste(boldness * onset_lean(ahead, phrases))
            whole = learner.odds_of(ahead)
        seen = learner.see(phrases)
        if boldness:
            figures = taste.figure_taste(seen.read, seen.figures, whole, boldness)
            if whole:
                figures += boldness * rests_lacking(whole, figures)
            learner.add_figure_taste(figures, PLACES)
        learner.add_big_taste(taste.big_taste(seen.big_chances, seen.big, boldness))
        return learner.weights()


def _is_enough(phrases: Phrases) -> bool:
    taught = phrases.lessons.weight > 0
    notes = STRUCK[phrases.lessons.figures[taught]].sum()
    return notes >= _FEWEST_NOTES and 0 < phrases.held_out[taught].mean() < 1
