"""The anchor: the base writer's predictions for the part of a song that is still unwritten.

A visitor's first bars say nothing about a break or a chorus. Trained on them alone, the writer
would play the intro throughout. So part of each step's loss holds it to these predictions.
"""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.writing.example import WriterInputs
from inkbeat.partner.writing.features import BeatFeatures, beat_features
from inkbeat.partner.writing.figures import IS_RHYTHM, NOTES, STRUCK, UNKNOWN
from inkbeat.partner.writing.pulses import Pulses
from inkbeat.partner.writing.recall import recall
from inkbeat.partner.writing.repeats import find_repeats
from inkbeat_export.adaptation.objective import Objective
from inkbeat_export.adaptation.phrases import BAR_PULSES, WINDOW_PULSES
from inkbeat_export.networks.writer import Predictions, Writer, WriterLosses

_MAX_PULSES = 768
"""Around the visitor's last bar: over three minutes, which bounds the time on a long song."""
_USUAL_SPREAD = 0.1
"""A bar within this share of the song's median is a usual one, and gets the visitor's density."""
_THINNING = 1.6
"""Quieter bars thin out faster than the base's. A pattern is kept or dropped, so it must be
plainly unwanted before a break stays empty."""
_FILL_SHARE = 0.2
_REPEAT_SIMILARITY = (0.3, 0.8)
"""From music that is hardly alike to a plain repeat."""
_NOTES, _STRUCK = torch.from_numpy(NOTES), torch.from_numpy(STRUCK)
_IS_RHYTHM = torch.from_numpy(IS_RHYTHM)
_EACH_FIGURE = np.eye(len(NOTES), dtype=np.float32)


class Anchor:
    """Windows of unwritten pulses, each (windows, WINDOW_PULSES, ...), and the base's logits."""

    def __init__(self, base: Writer, song: TrainingData, objective: Objective) -> None:
        features = beat_features(song.analysis, song.header.timing)
        rows, known = _nearby_rows(features.pulses, song), features.pulses.within(song.spans)
        self.music = features.music(slice(rows.start, rows.stop))
        self.embeddings = features.embeddings[rows]
        self.is_audible = features.audible[rows].max(axis=1)
        """These three have a row for each pulse in time order, whether it is written or not."""

        padded = np.arange(math.ceil(len(rows) / WINDOW_PULSES) * WINDOW_PULSES)
        windows = padded.clip(max=len(rows) - 1).reshape(-1, WINDOW_PULSES)
        unwritten = (self.is_audible & ~known[rows])[windows]
        unwritten.flat[len(rows) :] = False
        windows, unwritten = (each[unwritten.any(axis=1)] for each in (windows, unwritten))
        self._holds_colours = objective.anchors_colours
        self._weight = torch.from_numpy(unwritten).float()
        if not len(windows):
            return

        sources, cues = recall(features, rows, known=known, writing=np.ones_like(known))
        own = features.pulses.encode(song.chart.notes).figures
        figures = np.append(np.where(known, own, UNKNOWN), UNKNOWN)
        level_index = np.full(len(rows), song.header.level.rank)
        by_pulse = (self.music, self.embeddings, level_index, figures[sources], cues)
        self._inputs = WriterInputs._make(torch.from_numpy(each[windows]) for each in by_pulse)
        with torch.no_grad():
            # The LSTM needs earlier notes, so all of them are sampled at once from the music.
            context, read, ornaments = base.read(*self._inputs[:3])
            sampled = (read - torch.empty_like(read).exponential_().log()).argmax(2).numpy()
            figures[rows.start + windows[unwritten]] = sampled[unwritten]
            self._inputs.recalled[:] = torch.from_numpy(figures[sources[windows]])
            write, _ = base.write(context, read, self._inputs.recalled, self._inputs.cues, None)
        emphasis = 1 + objective.fills * _stands_out(read, self._weight).unsqueeze(2)
        echoes = _echoes(features, rows, known, own)[windows]
        self._targets = Predictions(
            objective.write_anchor * emphasis * write.softmax(2),
            objective.read_anchor * emphasis * read.softmax(2)
            + objective.repeats * torch.from_numpy(echoes),
            ornaments.sigmoid(),
        )
        self._bar_weight = self._weight.unflatten(1, (-1, BAR_PULSES)).mean(2)
        notes = _notes_by_bar(read)
        self._contour = _contour(notes / notes[self._bar_weight > 0].median().clamp(min=1e-3))

    def __len__(self) -> int:
        return len(self._weight)

    def inputs(self, windows: np.ndarray) -> WriterInputs:
        return WriterInputs._make(field[windows] for field in self._inputs)

    def losses(self, windows: np.ndarray, predicted: Predictions) -> WriterLosses:
        """Return the mean cross-entropies to the targets, with the objective's weights."""
        write, read, ornaments = (field[windows] for field in self._targets)
        read_logs = predicted.read.log_softmax(2)
        if not self._holds_colours:
            read, read_logs = read @ _IS_RHYTHM, (read_logs.exp() @ _IS_RHYTHM + 1e-12).log()
        losses = (
            -write * predicted.write.log_softmax(2),
            -read * read_logs,
            functional.binary_cross_entropy_with_logits(
                predicted.ornaments, ornaments, reduction="none"
            ),
        )
        weight = self._weight[windows] / self._weight[windows].sum()
        return WriterLosses._make((each.sum(2) * weight).sum() for each in losses)

    def contour_error(self, windows: np.ndarray, read: Tensor, usual_notes: float) -> Tensor:
        """Return how far each bar's expected notes are from rising and falling as the base's do.

        A usual bar should have `usual_notes` a pulse. Square roots make a break count as much as a
        chorus, as for any count.
        """
        ours, wanted = _notes_by_bar(read) / usual_notes, self._contour[windows]
        error = ((ours + 0.1).sqrt() - (wanted + 0.1).sqrt()).square()
        return (error * self._bar_weight[windows]).sum() / self._bar_weight[windows].sum()


def _nearby_rows(pulses: Pulses, song: TrainingData) -> range:
    """Return the pulses around the visitor's last, from a bar line on."""
    last = int(np.searchsorted(pulses.start_ms, song.spans[-1].end_ms))
    start = max(min(last - _MAX_PULSES // 4, len(pulses) - _MAX_PULSES), 0)
    start += int((pulses.place[start:] % BAR_PULSES == 0).argmax())
    return range(start, min(start + _MAX_PULSES, len(pulses)))


def _stands_out(read: Tensor, weight: Tensor) -> Tensor:
    """Return which pulses add the most notes to what is usual at their place in the bar."""
    struck = (read.softmax(2) @ _STRUCK).unflatten(1, (-1, BAR_PULSES))
    added = (struck - struck.mean((0, 1))).relu().sum(3).flatten(1)
    return added > added[weight > 0].quantile(1 - _FILL_SHARE)


def _echoes(features: BeatFeatures, rows: range, known: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Return (pulses, figures) weights, up to 1, of what the visitor wrote to the same music."""
    repeats, similarity = find_repeats(
        features.embeddings, features.pulses.place, rows, known, np.zeros_like(known)
    )
    weights = np.interp(similarity, _REPEAT_SIMILARITY, (0, 1)).astype(np.float32)
    return (weights[..., np.newaxis] * _EACH_FIGURE[own[repeats]]).mean(axis=1)


def _contour(over_median: Tensor) -> Tensor:
    """Return how busy each bar should be, as a multiple of the visitor's usual bar."""
    beyond = functional.softshrink(over_median - 1, _USUAL_SPREAD)
    return (1 + torch.where(beyond < 0, _THINNING * beyond, beyond)).clamp(min=0)


def _notes_by_bar(logits: Tensor) -> Tensor:
    """Return the expected notes a pulse, averaged over each bar."""
    return (logits.softmax(2) @ _NOTES).unflatten(1, (-1, BAR_PULSES)).mean(2)
