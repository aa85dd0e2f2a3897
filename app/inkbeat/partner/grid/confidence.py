"""How far a grid can be trusted, and what to tell the user when it cannot."""

import numpy as np

from inkbeat.partner.grid.onsets import STEP_MS, moving_mean
from inkbeat.partner.grid.sections import TempoSection, fit_of
from inkbeat.partner.grid.tempo import OnsetEnvelope

NO_BEAT = "no clear beat was heard"

_SURE = 0.5
_CONFIDENCES = (0.0, _SURE, 1.0)
_FITS = (0.12, 0.3, 0.6)
"""Noise fits its best pulse by about 0.1, and whole songs by 0.45 to 0.8."""
_LIVELY_SECONDS = (2, 8, 16)
_LIVELY = 0.25
"""The least movement of the envelope in a second of music. A held note only ripples."""
_DRIFT_OCTAVES = 0.05
_DRIFT_CONFIDENCE = 0.4


def trust(song: OnsetEnvelope, sections: list[TempoSection]) -> tuple[float, str]:
    """Return the confidence that the weakest evidence allows, and the doubt if it is low."""
    lively = _lively_seconds(song.envelope)
    too_few = "the song is too short to be sure of its tempo" if lively.mean() > 0.5 else NO_BEAT
    steps = np.abs(np.diff(np.log2([section.pulse.bpm for section in sections])))
    drifts = np.count_nonzero(np.abs(steps - steps.round()) < _DRIFT_OCTAVES)
    confidence, doubt = min(
        (float(np.interp(fit_of(song, sections), _FITS, _CONFIDENCES)), NO_BEAT),
        (float(np.interp(lively.sum(), _LIVELY_SECONDS, _CONFIDENCES)), too_few),
        (
            _DRIFT_CONFIDENCE if drifts >= max(2, len(steps) / 2) else 1.0,
            "the tempo drifts, so the grid follows it only roughly",
        ),
    )
    confidence = round(confidence, 2)
    return confidence, doubt if confidence < _SURE else ""


def _lively_seconds(envelope: np.ndarray) -> np.ndarray:
    steps = round(1000 / STEP_MS)
    smooth = moving_mean(moving_mean(envelope, 10), 6)
    return smooth[: len(smooth) // steps * steps].reshape(-1, steps).std(axis=1) > _LIVELY
