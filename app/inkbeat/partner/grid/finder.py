"""From samples to a beat grid."""

import math
from typing import NamedTuple

import numpy as np

from inkbeat.chart.timing import Timing
from inkbeat.partner.features import mel_frames
from inkbeat.partner.grid.bars import find_bars
from inkbeat.partner.grid.beats import BeatClassifier, settle_beats, settle_octaves
from inkbeat.partner.grid.confidence import NO_BEAT, trust
from inkbeat.partner.grid.features import audio_cues
from inkbeat.partner.grid.network import BeatLogits, Weights, judge, shipped_weights
from inkbeat.partner.grid.onsets import OnsetStream
from inkbeat.partner.grid.sections import TempoSection, find_sections
from inkbeat.partner.grid.tempo import OnsetEnvelope, divisor_of, find_pulse
from inkbeat.partner.mel import levelled

_FALLBACK_BPM = 120.0
_SHORTEST_MS = 2000.0
_FASTEST_JUDGED_BPM = 240.0
"""The network has heard few faster songs, so a faster given tempo is judged an octave down."""


class FoundGrid(NamedTuple):
    timing: Timing
    confidence: float
    """From 0, no beat was heard, to 1."""
    divisor: int = 4
    """Ticks to the beat: 4 for straight music, 3 for triplets or swing."""
    doubt: str = ""
    """One line for the user when the grid should be checked by ear; otherwise empty."""


class GridFinder:
    """Finds the grid of a song that arrives in blocks of mono float32 samples at 32 kHz."""

    def __init__(self) -> None:
        self._onsets = OnsetStream()

    def feed(self, block: np.ndarray) -> None:
        self._onsets.feed(block)

    def finish(self, frames: np.ndarray, *, bpm: float | None = None) -> FoundGrid:
        """Return the grid, given the song's log-mel frames. A given `bpm` is kept as it is."""
        song = OnsetEnvelope(self._onsets.envelope())
        if song.end_ms < _SHORTEST_MS or not song.envelope.any():
            return FoundGrid(Timing.steady(bpm or _FALLBACK_BPM), 0.0, doubt=NO_BEAT)
        ear = audio_judge(shipped_weights(), levelled(frames))
        return grid_of(song, ear) if bpm is None else _grid_at(bpm, song, ear)


def find_grid(samples: np.ndarray, *, bpm: float | None = None) -> FoundGrid:
    """Return the grid of mono float32 samples at 32 kHz. A given `bpm` is kept as it is."""
    finder = GridFinder()
    finder.feed(samples)
    return finder.finish(mel_frames(samples), bpm=bpm)


def audio_judge(weights: Weights, levels: np.ndarray) -> BeatClassifier:
    """Return the network's judgement of `levelled` frames, worked out once for each row."""
    judged: dict[bytes, BeatLogits] = {}

    def verdicts(beats_ms: np.ndarray) -> BeatLogits:
        key = beats_ms.round().tobytes()
        if key not in judged:
            judged[key] = judge(weights, audio_cues(levels, beats_ms))
        return judged[key]

    return verdicts


def grid_of(song: OnsetEnvelope, judge: BeatClassifier) -> FoundGrid:
    """Return the grid of an onset envelope, with `judge` to say which ticks matter most."""
    sections = find_sections(song)
    confidence, doubt = trust(song, sections)
    timing, divisor = _barred(song, settle_octaves(song, sections, judge), judge)
    return FoundGrid(timing, confidence, divisor, doubt)


def _grid_at(bpm: float, song: OnsetEnvelope, judge: BeatClassifier) -> FoundGrid:
    """Return one steady tempo, with the offset and downbeat that hold for the longest."""
    halvings = max(math.ceil(math.log2(bpm / _FASTEST_JUDGED_BPM)), 0)
    sections = [TempoSection(song.start_ms, song.end_ms, find_pulse(song, bpm / 2**halvings))]
    confidence, doubt = trust(song, sections)
    timing, divisor = _barred(song, sections, judge)
    lengths_ms = np.diff([tempo.time_ms for tempo in timing.tempos], append=song.end_ms)
    main = timing.tempos[lengths_ms.argmax()]._replace(bpm=bpm)
    downbeat_ms = main.time_ms % (main.beats_per_bar * main.beat_ms * 2**halvings)
    if doubt == NO_BEAT:
        doubt += f" at {bpm:g} BPM"
    return FoundGrid(Timing((main._replace(time_ms=downbeat_ms),)), confidence, divisor, doubt)


def _barred(
    song: OnsetEnvelope, sections: list[TempoSection], judge: BeatClassifier
) -> tuple[Timing, int]:
    sections = settle_beats(song, sections, judge)
    main = max(sections, key=lambda section: section.length_ms)
    return find_bars(sections, judge), divisor_of(song.part(main.start_ms, main.end_ms), main.pulse)
