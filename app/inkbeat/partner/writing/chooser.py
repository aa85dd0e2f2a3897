"""Choosing one figure for each pulse from the writer's logits.

Sampling freely strays from the music, and taking the likeliest figure loses most of the notes. So a
rhythm is scored by how many of its notes a mapper would probably also write, and only its colours
are sampled. That alone drifts into a metronome of one colour. Therefore the chooser also tracks its
deficit of the notes, rhythms and kats that the model expects, and makes it up where that costs
least.
"""

from collections.abc import Sequence

import numpy as np

from inkbeat.partner.writing.constraints import NoteConstraints
from inkbeat.partner.writing.figures import COLOUR, RHYTHM_OF, RHYTHMS, STRUCK, SWUNG, TICKS

_NOTE_THRESHOLD = 0.37
"""The probability above which a note helps F1: about half of the F1 itself."""
_MUSIC_SHARE = 0.8
"""The share of a rhythm's probability that comes from the music alone, which cannot drift."""
_AGREEMENT = 8.0
"""Nats that a certain note is worth, with no variety."""
_NOTE_PULL, _RHYTHM_PULL, _KAT_PULL = 0.015, 0.2, 0.1
_DEFICIT_DECAY = 0.97
_RUN_PATIENCE, _RUN_PULL = 6.0, 0.5
"""The writer copies its own last notes, so a run of one colour feeds itself. It is pulled to an end
once the music has called for three of the other colour, which takes long in a style of dons."""
_STRAIN_DECAY, _MAX_PENALTY = 0.85, 0.4
_STRAIN_SLOPE = 1.5
"""A pace beyond the level's comfort raises the threshold for a note, but never past certainty."""
_DENSITY_TILT = 2.0
_SWING_PENALTY = 3.0
"""Nats against triplets in a straight song. They lie about a frame from the quarters of a beat, so
the beat grid, with its finer steps, tells the two apart better than the listener."""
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
    """Decodes several charts at once. `music_logits` is (charts, pulses, figures)."""

    def __init__(
        self,
        music_logits: np.ndarray,
        constraints: Sequence[NoteConstraints],
        start_ms: np.ndarray,
        length_ms: np.ndarray,
        rngs: Sequence[np.random.Generator],
        *,
        variety: float,
        density: float,
        straight: bool,
    ) -> None:
        allowed = np.stack([each.allowed for each in constraints], axis=1)
        tilt = np.float32(_DENSITY_TILT * np.log(density)) * _NOTES
        tilt -= np.float32(straight * _SWING_PENALTY) * SWUNG
        self._bias = np.where(allowed, tilt, _RULED_OUT)
        from_music = _softmax(music_logits.swapaxes(0, 1) + self._bias)
        music_rhythms = from_music @ _IS_RHYTHM
        self._music_rhythms = _MUSIC_SHARE * music_rhythms
        self._music_kats = (from_music * _KATS_OVER_DONS) @ _IS_RHYTHM / music_rhythms

        agreement, self._sampling_weight = _AGREEMENT * (1 - variety), variety**2
        self._shared_notes = agreement * RHYTHMS @ RHYTHMS.T
        self._pull = agreement * _NOTE_PULL * np.outer(_RHYTHM_NOTES, _RHYTHM_NOTES)
        self._pull += variety * _RHYTHM_PULL * _EACH_RHYTHM
        cost = agreement * _NOTE_THRESHOLD * _RHYTHM_NOTES
        self._rhythm_bias = np.where(allowed @ _IS_RHYTHM > 0, -cost, _RULED_OUT)
        self._rhythm_bias += variety**1.5 * _gumbel_noise(rngs, len(start_ms), len(RHYTHMS))
        self._colour_noise = _gumbel_noise(rngs, len(start_ms), len(RHYTHM_OF))

        gap_ms = np.stack([each.gap_ms for each in constraints], axis=1)[..., np.newaxis]
        first_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _FIRST_TICK
        self._needs_quiet_ms = first_ms[:, np.newaxis] - gap_ms
        self._last_ms = start_ms[:, np.newaxis] + length_ms[:, np.newaxis] * _LAST_TICK
        comfort = density * np.stack([each.comfortable_notes for each in constraints], axis=1)
        self._strain_of_note = (1 - _STRAIN_DECAY) / comfort
        self._note_costs = agreement * _RHYTHM_NOTES
        self._strain = np.zeros(len(constraints))
        self._charts = np.arange(len(constraints))
        self._latest_ms = np.full((len(constraints), 1), -np.inf)
        self._rhythm_deficit = np.zeros((len(constraints), len(RHYTHMS)), np.float32)
        self._kat_deficit, self._run_deficit = np.zeros((2, len(constraints)), np.float32)

    def choose(self, step: int, logits: np.ndarray) -> np.ndarray:
        """Return a figure for each chart, given its (charts, figures) logits. Call in order."""
        logits = logits + self._bias[step]
        written = _softmax(logits) @ _IS_RHYTHM
        probabilities = self._music_rhythms[step] + (1 - _MUSIC_SHARE) * written
        score = probabilities @ self._shared_notes + self._rhythm_deficit @ self._pull
        score += self._sampling_weight * np.log(written) + self._rhythm_bias[step]
        penalty = np.minimum(np.maximum(_STRAIN_SLOPE * (self._strain - 1), 0), _MAX_PENALTY)
        score -= penalty[:, np.newaxis] * self._note_costs
        score[self._needs_quiet_ms[step] < self._latest_ms] += _RULED_OUT / 2
        rhythm = score.argmax(axis=1)

        overdue = self._run_deficit - self._run_deficit.clip(-_RUN_PATIENCE, _RUN_PATIENCE)
        to_kat = _KAT_PULL * self._kat_deficit + _RUN_PULL * overdue
        logits += to_kat[:, np.newaxis] * _KATS_OVER_DONS
        figure = (logits + self._colour_noise[step] + _OTHER_RHYTHMS[rhythm]).argmax(axis=1)

        self._latest_ms = np.maximum(self._latest_ms, self._last_ms[step, rhythm, np.newaxis])
        self._rhythm_deficit = (
            _DEFICIT_DECAY * self._rhythm_deficit + probabilities - _EACH_RHYTHM[rhythm]
        )
        strain = self._strain_of_note[step] * _RHYTHM_NOTES[rhythm]
        self._strain = _STRAIN_DECAY * self._strain + strain
        kats = self._music_kats[step, self._charts, rhythm] - _KATS_OVER_DONS[figure]
        self._kat_deficit = _DEFICIT_DECAY * self._kat_deficit + kats
        same_colour = self._run_deficit * kats >= 0
        self._run_deficit = _ONE_COLOUR[figure] * (kats + same_colour * self._run_deficit)
        return figure


def _softmax(logits: np.ndarray) -> np.ndarray:
    """Return probabilities that are never quite zero."""
    weights = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -60))
    return weights / weights.sum(axis=-1, keepdims=True)


def _gumbel_noise(rngs: Sequence[np.random.Generator], pulses: int, options: int) -> np.ndarray:
    """The greatest of some logits plus this noise is a sample from them."""
    draws = [each.standard_exponential((pulses, options), np.float32) for each in rngs]
    return -np.log(np.stack(draws, axis=1) + 1e-20)
