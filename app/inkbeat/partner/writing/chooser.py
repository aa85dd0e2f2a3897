"""From the writer's odds to one figure for each pulse.

Sampling freely strays from the music, and taking the likeliest figure loses most of the notes.
So a rhythm is scored by how many of its notes a mapper would probably also write, and only its
colours are sampled. That alone drifts into a metronome of one colour. Therefore the chooser also
keeps account of the notes, rhythms and kats that the odds called for and it has not written,
and pays that debt where it costs least.
"""

from collections.abc import Sequence

import numpy as np

from inkbeat.partner.writing.constraints import NoteConstraints
from inkbeat.partner.writing.figures import COLOUR, RHYTHM_OF, RHYTHMS, STRUCK, SWUNG, TICKS

_WORTH_WRITING = 0.37
"""The chance above which a note helps F1: about half of the F1 itself."""
_BY_EAR = 0.8
"""The share of a rhythm's chance that comes from the music alone, which cannot drift."""
_AGREEMENT = 8.0
"""Nats that a certain note is worth, with no variety."""
_NOTE_PULL, _RHYTHM_PULL, _KAT_PULL = 0.015, 0.2, 0.1
_DEBT_KEPT = 0.97
_RUN_PATIENCE, _RUN_PULL = 6.0, 0.5
"""The writer copies its own last notes, so a run of one colour feeds itself. It is pulled to an end
once the music has called for three of the other colour, which takes long in a style of dons."""
_STRAIN_KEPT, _MOST_STRAIN = 0.85, 0.4
_TIRING = 1.5
"""A pace beyond the level's comfort raises the bar for a note, but never past a certain one."""
_DENSITY_TILT = 2.0
_SWING_DOUBT = 3.0
"""Nats against triplets in a straight song. They lie about a frame from the quarters of a beat,
so the beat grid, which listens more finely, tells the two apart better than the listener."""
_RULED_OUT = np.float32(-1e4)

_NOTES, _KATS_OVER_DONS = STRUCK.sum(axis=1), COLOUR.sum(axis=1)
_ONE_COLOUR = np.abs(_KATS_OVER_DONS) == _NOTES
_RHYTHM_NOTES = RHYTHMS.sum(axis=1)
_EACH_RHYTHM = np.eye(len(RHYTHMS), dtype=np.float32)
_IS_RHYTHM = _EACH_RHYTHM[RHYTHM_OF]
_OTHER_RHYTHMS = _RULED_OUT * (1 - _IS_RHYTHM.T)
_FIRST_TICK = np.where(RHYTHMS > 0, TICKS, np.inf).min(axis=1)
_LAST_TICK = np.where(RHYTHMS > 0, TICKS, -np.inf).max(axis=1)


class FigureChooser:
    """Chooses for several charts at once. `by_ear` is (charts, pulses, figures) of log-odds."""

    def __init__(
        self,
        by_ear: np.ndarray,
        rooms: Sequence[NoteConstraints],
        start_ms: np.ndarray,
        length_ms: np.ndarray,
        generators: Sequence[np.random.Generator],
        *,
        variety: float,
        density: float,
        straight: bool,
    ) -> None:
        allowed = np.stack([room.allowed for room in rooms], axis=1)
        tilt = np.float32(_DENSITY_TILT * np.log(density)) * _NOTES
        tilt -= np.float32(straight * _SWING_DOUBT) * SWUNG
        self._bias = np.where(allowed, tilt, _RULED_OUT)
        heard = _softmax(by_ear.swapaxes(0, 1) + self._bias)
        heard_rhythms = heard @ _IS_RHYTHM
        self._heard_rhythms = _BY_EAR * heard_rhythms
        self._heard_kats = (heard * _KATS_OVER_DONS) @ _IS_RHYTHM / heard_rhythms

        agreement, self._boldness = _AGREEMENT * (1 - variety), variety**2
        self._shared_notes = agreement * RHYTHMS @ RHYTHMS.T
        self._pull = agreement * _NOTE_PULL * np.outer(_RHYTHM_NOTES, _RHYTHM_NOTES)
        self._pull += variety * _RHYTHM_PULL * _EACH_RHYTHM
        cost = agreement * _WORTH_WRITING * _RHYTHM_NOTES
        self._rhythm_bias = np.where(allowed @ _IS_RHYTHM > 0, -cost, _RULED_OUT)
        self._rhythm_bias += variety**1.5 * _luck(generators, len(start_ms), len(RHYTHMS))
        self._colour_luck = _luck(generators, len(start_ms), len(RHYTHM_OF))

        gap_ms = np.stack([room.gap_ms for room in rooms], axis=1)[..., np.newaxis]
        first_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _FIRST_TICK
        self._needs_quiet_ms = first_ms[:, np.newaxis] - gap_ms
        self._last_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _LAST_TICK
        comfort = density * np.stack([room.comfort for room in rooms], axis=1)
        self._strain_of_note = (1 - _STRAIN_KEPT) / comfort
        self._note_costs = agreement * _RHYTHM_NOTES
        self._strain = np.zeros(len(rooms))
        self._charts = np.arange(len(rooms))
        self._latest_ms = np.full((len(rooms), 1), -np.inf)
        self._rhythms_owed = np.zeros((len(rooms), len(RHYTHMS)), np.float32)
        self._kats_owed, self._run_owes = np.zeros((2, len(rooms)), np.float32)

    def choose(self, step: int, odds: np.ndarray) -> np.ndarray:
        """Return a figure for each chart, given its (charts, figures) log-odds. Call in order."""
        odds = odds + self._bias[step]
        written = _softmax(odds) @ _IS_RHYTHM
        chance = self._heard_rhythms[step] + (1 - _BY_EAR) * written
        score = chance @ self._shared_notes + self._rhythms_owed @ self._pull
        score += self._boldness * np.log(written) + self._rhythm_bias[step]
        tired = np.minimum(np.maximum(_TIRING * (self._strain - 1), 0), _MOST_STRAIN)
        score -= tired[:, np.newaxis] * self._note_costs
        score[self._needs_quiet_ms[step] < self._latest_ms] += _RULED_OUT / 2
        rhythm = score.argmax(axis=1)

        overdue = self._run_owes - self._run_owes.clip(-_RUN_PATIENCE, _RUN_PATIENCE)
        to_kat = _KAT_PULL * self._kats_owed + _RUN_PULL * overdue
        odds += to_kat[:, np.newaxis] * _KATS_OVER_DONS
        figure = (odds + self._colour_luck[step] + _OTHER_RHYTHMS[rhythm]).argmax(axis=1)

        self._latest_ms = np.maximum(self._latest_ms, self._last_ms[step, rhythm, np.newaxis])
        self._rhythms_owed = _DEBT_KEPT * self._rhythms_owed + chance - _EACH_RHYTHM[rhythm]
        strain = self._strain_of_note[step] * _RHYTHM_NOTES[rhythm]
        self._strain = _STRAIN_KEPT * self._strain + strain
        kats = self._heard_kats[step, self._charts, rhythm] - _KATS_OVER_DONS[figure]
        self._kats_owed = _DEBT_KEPT * self._kats_owed + kats
        same_colour = self._run_owes * kats >= 0
        self._run_owes = _ONE_COLOUR[figure] * (kats + same_colour * self._run_owes)
        return figure


def _softmax(odds: np.ndarray) -> np.ndarray:
    """Return chances that are never quite zero."""
    weights = np.exp(np.maximum(odds - odds.max(axis=-1, keepdims=True), -60))
    return weights / weights.sum(axis=-1, keepdims=True)


def _luck(generators: Sequence[np.random.Generator], pulses: int, options: int) -> np.ndarray:
    """Return Gumbel noise: the greatest of log-odds plus such noise is a sample from them."""
    draws = [each.standard_exponential((pulses, options), np.float32) for each in generators]
    return -np.log(np.stack(draws, axis=1) + 1e-20)
