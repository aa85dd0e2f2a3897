"""The writer's input features: a song analysis resampled at the ticks of each pulse."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from inkbeat.chart.notes import Span
from inkbeat.chart.timing import Timing
from inkbeat.partner.mel import USED_BANDS, frame_of
from inkbeat.partner.song_analysis import BIG, HOLD, KAT, ONSET, SILENCE_DB, SongAnalysis
from inkbeat.partner.writing.chorus import find_chorus
from inkbeat.partner.writing.figures import TICKS
from inkbeat.partner.writing.pulses import MIN_PULSE_BPM, SLACK_MS, Pulses
from inkbeat.partner.writing.repeats import embed, mean_over_repeats

ONSETS = slice(0, len(TICKS))
KATS = slice(len(TICKS), 2 * len(TICKS))
"""Columns of both `BeatFeatures.sound` and `BeatFeatures.music`."""
LOGIT_SCALE = 3
SOUND_FEATURES = 4 * len(TICKS) + 2
EMBEDDING_FEATURES = 2 * USED_BANDS + len(TICKS)
MUSIC_FEATURES = SOUND_FEATURES + len(TICKS) + 14
PLACES = slice(SOUND_FEATURES + len(TICKS), SOUND_FEATURES + len(TICKS) + 4)
"""The columns of `BeatFeatures.music` that say which of four pulses in the bar this is."""

_LAGS_FRAMES = np.linspace(-1.25, 1.25, 11)
_SMOOTHING = (0.25, 0.5, 0.25)
"""The listener splits its evidence between frames where an attack falls between them."""
_SURE_QUANTILE = 0.93
"""In charted music, the listener gives about the best tenth of ticks an even chance of a note. It
doubts all of a softer piece, which should get a chart too, so weak evidence is raised to that."""
_AUDIBLE_DB = -45
"""Relative to a song's loud passages; anything softer counts as silence."""


@dataclass(frozen=True, eq=False)
class BeatFeatures:
    """A song's audio features on one timing, with a row for each pulse."""

    pulses: Pulses
    sound: np.ndarray
    """(pulses, SOUND_FEATURES): the evidence at each tick, then of a roll, then the loudness."""
    chorus: np.ndarray
    audible: np.ndarray
    """(pulses, ticks): where there is sound to write a note to."""
    embeddings: np.ndarray
    """(pulses, EMBEDDING_FEATURES): unit rows that are similar where the music repeats."""
    straight: bool = True
    """The beat grid found neither triplets nor swing."""

    @property
    def kiai(self) -> tuple[Span, ...]:
        return self.pulses.spans(self.chorus)

    @cached_property
    def _tick_profile(self) -> np.ndarray:
        """How often each tick of a pulse sounds, over the whole song."""
        return 4 * sigmoid(LOGIT_SCALE * self.sound[:, ONSETS]).mean(axis=0) - 1

    def music(self, rows: slice) -> np.ndarray:
        """Return the writer's input for some pulses, as (pulses, MUSIC_FEATURES)."""
        place, bar = self.pulses.place[rows], self.pulses.bar_pulses[rows]
        columns = [
            self.sound[rows],
            np.broadcast_to(self._tick_profile, (len(place), len(TICKS))),
            place[:, np.newaxis] % 4 == np.arange(4),
            place == 0,
            place + 1 >= bar,
            place + 2 == bar,
            place % 2,
            bar < 3,
            bar > 6,
            bar % 3 == 0,
            np.log2(bar) % 1 != 0,
            4 * np.log2(60_000 / MIN_PULSE_BPM / self.pulses.length_ms[rows]) - 2,
            self.chorus[rows],
        ]
        return np.column_stack(columns).astype(np.float32)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2


@lru_cache(maxsize=4)
def beat_features(analysis: SongAnalysis, timing: Timing) -> BeatFeatures:
    pulses = Pulses.of(timing, analysis.duration_ms)
    frames = np.arange(len(analysis.evidence))
    onset = sigmoid(analysis.evidence[:, ONSET])
    ticks = frame_of(pulses.ticks_ms)
    # Charts carry some latency of their own, so look where the sound really is.
    ticks += max(_LAGS_FRAMES, key=lambda lag: np.interp(ticks[:, 0] + lag, frames, onset).sum())

    def at_ticks(values: np.ndarray) -> np.ndarray:
        return np.interp(ticks, frames, values)

    smoothed = at_ticks(np.convolve(onset, _SMOOTHING)[1:-1])
    timbre = _timbre_by_half_pulse(analysis.timbre, ticks[:, [0, 3]])
    embeddings = embed(timbre, smoothed)
    # Mappers chart repeated music alike, whereas the listener's errors differ each time.
    pooled = (smoothed + mean_over_repeats(embeddings, pulses.place, smoothed)) / 2
    probabilities = pooled.clip(1e-3, 1 - 1e-3)
    frame_db = analysis.loudness_db
    loud_db = np.quantile(frame_db, 0.9)
    tick_db = np.maximum(at_ticks(frame_db), at_ticks(np.roll(frame_db, -1)))
    loudness = ((tick_db.mean(axis=1) - loud_db) / 10).clip(-4, 1)
    logits = np.log(probabilities / (1 - probabilities))
    logits -= min(np.quantile(logits, _SURE_QUANTILE), 0)
    columns = [
        logits / LOGIT_SCALE,
        at_ticks(analysis.evidence[:, KAT]) / LOGIT_SCALE,
        at_ticks(analysis.evidence[:, BIG]) / LOGIT_SCALE + 1,
        np.log1p(at_ticks(analysis.attack) / (analysis.attack.mean() + 1e-6)) * 2 - 1.5,
        at_ticks(analysis.evidence[:, HOLD]).mean(axis=1) / LOGIT_SCALE + 1,
        loudness,
    ]
    sound = np.column_stack(columns).astype(np.float32)
    audible = (
        (tick_db > max(loud_db + _AUDIBLE_DB, SILENCE_DB))
        & (pulses.ticks_ms >= 0)
        & (pulses.ticks_ms < np.minimum(pulses.end_ms, analysis.duration_ms)[:, None] - SLACK_MS)
    )
    chorus = find_chorus(pulses, timbre.mean(axis=1), probabilities.sum(axis=1))
    chorus &= audible.any(axis=1)
    return BeatFeatures(pulses, sound, chorus, audible, embeddings, analysis.grid.divisor == 4)


def _timbre_by_half_pulse(timbre: np.ndarray, halves: np.ndarray) -> np.ndarray:
    firsts = halves.ravel().round().astype(int).clip(0, len(timbre) - 1)
    counts = np.diff(firsts, append=len(timbre)).clip(1).astype(np.float32)
    means = np.add.reduceat(timbre, firsts, dtype=np.float32) / counts[:, np.newaxis]
    return means.reshape(len(halves), -1)
