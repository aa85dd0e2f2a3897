"""The listener's onset F1: its peaks against a song's hardest chart, within one frame."""

from collections.abc import Sequence

import numpy as np
from scipy.signal import find_peaks

from inkbeat.partner.mel import frame_of
from inkbeat.partner.model_file import PartnerModel
from inkbeat.partner.song_analysis import ONSET, SongAnalysis
from inkbeat.partner.writing.features import sigmoid
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.evaluation.metrics import hit_times_ms, onset_f1

_PEAK_PROBABILITY = 0.38
_TOLERANCE_FRAMES = 1


def measure_onsets(
    songs: Sequence[DatasetSong], model: PartnerModel, seed: int
) -> dict[str, float]:
    """Return the mean over the songs, beside three controls. No human note is fed in."""
    rng = np.random.default_rng(seed)
    scores = []
    for song in songs:
        human = frame_of(hit_times_ms(song.hardest)).round()
        detected = _peaks(song.analyse(model))
        rows = {
            "onset_f1": detected,
            "metronome_f1": np.linspace(human[0], human[-1], len(human)).round(),
            "shuffled_f1": np.cumsum(rng.permutation(np.diff(detected, prepend=0))),
            "muted_f1": _peaks(song.muted().analyse(model)),
        }
        scores.append({name: onset_f1(human, row, _TOLERANCE_FRAMES) for name, row in rows.items()})
    means = {name: float(np.mean([score[name] for score in scores])) for name in scores[0]}
    return {"songs": len(songs), **means}


def _peaks(analysis: SongAnalysis) -> np.ndarray:
    return find_peaks(sigmoid(analysis.evidence[:, ONSET]), height=_PEAK_PROBABILITY)[0]
