"""Imputing audio features for charts that have no audio.

Each pulse borrows the listener's evidence from a real pulse, its donor, in which a mapper played
the same figure among as many notes. So the borrowed evidence errs in the ways that the listener
does.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.special import ndtr

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.timing import Timing
from inkbeat.partner.composer import Partner
from inkbeat.partner.song_analysis import analyse_audio
from inkbeat.partner.writing.features import ONSETS, BeatFeatures, beat_features
from inkbeat.partner.writing.figures import COLOUR, RHYTHM_OF, STRUCK
from inkbeat.partner.writing.pulses import EncodedNotes, Pulses
from inkbeat.partner.writing.repeats import embed
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.grid.synthesis import steady_beats, synthesise

_BUSY_STEPS = (1, 4, 8, 12)
_MIN_DONORS = 12
_AFTER_MS, _MAX_DURATION_MS = 2000, 20 * 60_000
_ACCENT = 0.16
"""In real songs, the notes that a Hard chart keeps have this much more of the evidence.

Only the levels below get it: it would give a Hard chart away, and blur an Oni one."""
_EMBEDDING_NOISE = 0.25
_SYNTHETIC_BPM, _SYNTHETIC_MS = (125, 145, 165, 185, 205), 40_000
_SECTION_PULSES = 32
_SHARED_ERROR = 0.22
"""The share of the listener's error that a song, a section, and a beat of its bars each explain."""


class DonorPulses:
    """The sound features of real pulses, indexed by what was played in them."""

    def __init__(self, charted: Iterable[tuple[BeatFeatures, Chart]]) -> None:
        sounds, keys = [], []
        for features, chart in charted:
            sounds.append(features.sound)
            keys.append(_keys(features.pulses.encode(chart.notes)))
        self._sound = np.concatenate(sounds)
        self._indexes: list[tuple[np.ndarray, np.ndarray]] = []
        strength = self._sound[:, ONSETS].mean(axis=1)
        for column in np.concatenate(keys).T:
            order = np.lexsort((strength, column))
            self._indexes.append((column[order], order))

    def sound_for(self, encoded: EncodedNotes, strength: np.ndarray) -> np.ndarray:
        """Take each pulse's donor of that `strength`, by the most exact key that has enough."""
        keys = _keys(encoded)
        chosen = (strength * (len(self._sound) - 1)).astype(int)
        for rank, (sorted_keys, order) in enumerate(self._indexes):
            first, last = (
                np.searchsorted(sorted_keys, keys[:, rank], side) for side in ("left", "right")
            )
            enough = last - first >= (_MIN_DONORS if rank > 1 else 1)
            chosen[enough] = order[(first + strength * (last - first - 1e-6)).astype(int)[enough]]
        return self._sound[chosen]


def synthetic_donors(rng: np.random.Generator) -> Iterator[tuple[BeatFeatures, Chart]]:
    """Yield synthesised pieces as the shipped model charts them, for want of the corpus."""
    partner = Partner.load()
    for bpm in _SYNTHETIC_BPM:
        seed, timing = int(rng.integers(2**31)), Timing.steady(bpm)
        analysis = analyse_audio([synthesise(steady_beats(bpm, 0, _SYNTHETIC_MS), seed)], bpm=bpm)
        chart = partner.compose(analysis, timing, Level.ONI, seed=seed, variety=1)
        yield beat_features(analysis, timing), chart


def imputed_features(
    song: DatasetSong, chart: Chart, donors: DonorPulses, rng: np.random.Generator
) -> Iterator[BeatFeatures]:
    """Yield ever new features on `chart`'s timing that sound like the song's hardest chart."""
    end_ms = np.clip(song.hardest.notes[-1].last_ms, 0, _MAX_DURATION_MS) + _AFTER_MS
    pulses = Pulses.of(chart.timing, end_ms)
    by_size = sorted(song.charts, key=lambda each: -len(each.notes))
    plainer = next((each for each in by_size if each.level is Level.HARD), song.hardest)
    busy, accents = pulses.encode(song.hardest.notes), pulses.encode(plainer.notes)
    # The music repeats where another chart does. This chart's own repeats would give it away.
    sibling = pulses.encode(next((each.notes for each in by_size if each is not chart), ()))
    traits = np.hstack([STRUCK[sibling.figures], COLOUR[sibling.figures] / 2])
    accent = _ACCENT if chart.level in (Level.EASY, Level.NORMAL) else 0.0
    while True:
        strength = _strengths(len(pulses), rng)
        sound = (1 - accent) * donors.sound_for(busy, strength)
        yield BeatFeatures(
            pulses=pulses,
            sound=sound + accent * donors.sound_for(accents, strength),
            chorus=pulses.within(song.hardest.kiai),
            audible=np.ones(pulses.ticks_ms.shape, bool),
            embeddings=embed(traits + rng.normal(0, _EMBEDDING_NOISE, traits.shape)),
        )


def _strengths(pulses: int, rng: np.random.Generator) -> np.ndarray:
    """Return how strong a donor each pulse takes, from 0 to 1. Real errors come in patches."""
    pulse = np.arange(pulses)
    section = (pulse + rng.integers(_SECTION_PULSES)) // _SECTION_PULSES
    patches = (0 * pulse, section, 4 * section + pulse % 4)
    shared = sum(rng.normal(size=patch.max() + 1)[patch] for patch in patches)
    own = rng.normal(size=pulses)
    return ndtr(_SHARED_ERROR**0.5 * shared + (1 - len(patches) * _SHARED_ERROR) ** 0.5 * own)


def _keys(encoded: EncodedNotes) -> np.ndarray:
    """Return (pulses, 4) keys, from the roughest to the most exact."""
    notes = STRUCK[encoded.figures].sum(axis=1)
    around = np.convolve(np.pad(notes, 2), [1, 1, 0, 1, 1], "valid")
    rhythm, held, big = RHYTHM_OF[encoded.figures], encoded.held[:, 0], encoded.big.any(axis=1)
    figure = 2 * encoded.figures + held
    busy = figure * (len(_BUSY_STEPS) + 1) + np.digitize(around, _BUSY_STEPS)
    return np.column_stack([rhythm, figure, busy, 2 * busy + big])
