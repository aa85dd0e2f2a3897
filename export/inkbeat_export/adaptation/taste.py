"""A visitor's taste: how much more often they play each figure than the writer would.

A mapper's first bars are a poor guide to the rest, since intros are simple, and counting their
figures does harm. So the counts are trusted only as far as the visitor is unlike any mapper.
"""

from typing import NamedTuple

import numpy as np

from inkbeat.partner.writing.figures import EMPTY, FIGURES, RHYTHM_OF
from inkbeat_export.adaptation.phrases import BAR_PULSES

_PATTERN = (0.83, 0.9)
_LOOP_SHARE = (0.88, 0.96)
_OWN_RHYTHM = (0.5, 0.65)
_SURPRISE_NATS = (5, 7)
"""Each pair runs from what mappers' openings reach to what they do not."""
_LOOP_PULSES = (8, 12, 16)
_PRIOR_COUNT = 0.2
_SWEEPS = 8
_FOLDS = 4

_FIGURES = len(FIGURES)
_PLACES = np.arange(BAR_PULSES)[:, np.newaxis]
_GROUPINGS = [
    (places * _FIGURES + kinds).ravel()
    for places in (0 * _PLACES, _PLACES)
    for kinds in (RHYTHM_OF, np.arange(_FIGURES))
]
"""Cells of the (places, figures) table that share one factor: rhythms, then figures, anywhere in
the bar and then at each place."""


class FigureProbabilities(NamedTuple):
    """The probability that the writer gives each figure, in each of some pulses."""

    probabilities: np.ndarray
    """(pulses, figures)."""
    place: np.ndarray

    def pick(self, which: np.ndarray) -> "FigureProbabilities":
        return FigureProbabilities(self.probabilities[which], self.place[which])

    def loss(self, figures: np.ndarray, factors: np.ndarray | None = None) -> float:
        scaled = self.probabilities if factors is None else self.probabilities * factors[self.place]
        return float(-np.log(scaled[np.arange(len(figures)), figures] / scaled.sum(1)).sum())

    def surprise(self, figures: np.ndarray) -> float:
        """Return the nats a pulse by which the loss exceeds what the writer expected."""
        entropy = -(self.probabilities * np.log(self.probabilities)).sum()
        return (self.loss(figures) - entropy) / len(figures)


def confidence(read: FigureProbabilities, write: FigureProbabilities, figures: np.ndarray) -> float:
    """Return the trust in a taste: 1 for a repeated or surprising pattern, 0 for a mapper's."""
    explained = _explained(read, figures)
    struck = figures != EMPTY
    return max(
        _ramp(explained + _explained(write, figures) / 2, _PATTERN),
        _ramp(_looped(figures, struck), _LOOP_SHARE),
        _ramp(_looped(RHYTHM_OF[figures], struck), _LOOP_SHARE) * _ramp(explained, _OWN_RHYTHM),
        _ramp(read.surprise(figures) + write.surprise(figures), _SURPRISE_NATS),
    )


def figure_taste(
    own: FigureProbabilities,
    figures: np.ndarray,
    song: FigureProbabilities | None,
    confidence: float,
) -> np.ndarray:
    """Return the (places, figures) logits that give the visitor's figures their shares.

    They get them in the visitor's own pulses or, with more confidence, over a whole `song`.
    """
    counts, prior = _counts(own, figures), _PRIOR_COUNT / confidence**3
    if song is None:
        return np.log(_factors(counts, own, np.ones(len(figures)), prior))

    each = counts.sum(axis=1) / np.bincount(song.place, minlength=BAR_PULSES).clip(1)
    weights = np.concatenate([np.full(len(figures), 1 - confidence), confidence * each[song.place]])
    both = FigureProbabilities(
        np.vstack([own.probabilities, song.probabilities]), np.hstack([own.place, song.place])
    )
    return np.log(_factors(counts, both, weights, prior))


def big_taste(probabilities: np.ndarray, big: np.ndarray, confidence: float) -> float:
    """Return the logits to add, given each note's probability of being big and whether it is."""
    prior, factor = _PRIOR_COUNT / max(confidence, 0.3) ** 3, 1.0
    for _ in range(_SWEEPS):
        exposure = (probabilities / (1 + probabilities * (factor - 1))).sum()
        factor = (big.sum() + prior) / (exposure + prior)
    return float(np.log(factor))


def _explained(predicted: FigureProbabilities, figures: np.ndarray) -> float:
    """Return the share of the loss that a full taste saves, on bars that it was not fitted to."""
    fold = np.arange(len(figures)) // BAR_PULSES % _FOLDS
    left = 0.0
    for out in (fold == each for each in range(_FOLDS)):
        factors = np.exp(figure_taste(predicted.pick(~out), figures[~out], None, 1))
        left += predicted.pick(out).loss(figures[out], factors)
    return 1 - left / predicted.loss(figures)


def _looped(kinds: np.ndarray, struck: np.ndarray) -> float:
    """Return the share of pulses, rests aside, that come again two to four bars later."""
    pairs = ((kinds[:-lag] == kinds[lag:])[struck[:-lag] | struck[lag:]] for lag in _LOOP_PULSES)
    return max(float(same.sum() / max(len(same), _LOOP_PULSES[0])) for same in pairs)


def _ramp(sign: float, ends: tuple[float, float]) -> float:
    return float(np.interp(sign, ends, (0, 1)))


def _counts(predicted: FigureProbabilities, figures: np.ndarray) -> np.ndarray:
    counts = np.zeros((BAR_PULSES, _FIGURES))
    np.add.at(counts, (predicted.place, figures), 1)
    return counts


def _factors(
    counts: np.ndarray, predicted: FigureProbabilities, weights: np.ndarray, prior: float
) -> np.ndarray:
    """Scale the probabilities until they sum to `counts`, with a gamma prior on every factor."""
    at_place, table = predicted.place == _PLACES, predicted.probabilities
    total = np.ones(counts.shape)
    parts = [np.ones(cells.max() + 1) for cells in _GROUPINGS]
    for _ in range(_SWEEPS):
        for cells, part in zip(_GROUPINGS, parts, strict=True):
            expected = total * ((at_place * weights / (total @ table.T)) @ table)
            seen, due = (np.bincount(cells, each.ravel()) for each in (counts, expected))
            change = (seen + prior) / (due + prior * part)
            part *= change
            total *= change[cells].reshape(total.shape)
    return total
