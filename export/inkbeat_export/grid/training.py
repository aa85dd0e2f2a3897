"""Training the beat grid's network on the corpus and on synthesised music.

Songs that have both audio and timing are left out, so that they can measure it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from inkbeat.partner.grid.features import audio_features
from inkbeat.partner.grid.finder import audio_classifier
from inkbeat.partner.grid.network import Weights
from inkbeat.partner.mel import USED_BANDS, MelSpectrogram, normalised
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.grid.evaluation import bar_line_share
from inkbeat_export.grid.examples import GridExample, grid_examples
from inkbeat_export.grid.labels import BeatLabels, chart_beats, timed_beats
from inkbeat_export.grid.network import fit
from inkbeat_export.grid.note_network import is_dense, timing_from_notes, train_note_network
from inkbeat_export.grid.synthesis import steady_beats, synthesise

_STEPS = 2000
_PIECES, _PIECE_MS, _PIECE_WEIGHT = 80, 40_000, 0.4
_CHECK_EVERY = 5


def train_downbeat(
    songs: Sequence[DatasetSong],
    mel_filters: np.ndarray,
    *,
    seed: int = 0,
    effort: float = 1.0,
    log: Callable[[str], object] = print,
) -> Weights | None:
    """Return new weights, or `None` without both the corpus and timed expert charts to learn from.

    `effort` scales the number of steps and of synthesised pieces.
    """
    corpus = [
        (song.hardest.notes, normalised(song.mel.astype(np.float32)))
        for song in songs
        if song.from_corpus and song.mel is not None
    ]
    steps = max(round(_STEPS * effort), 20)
    note_weights = _checked_note_network(songs, seed, steps, log) if corpus else None
    if note_weights is None:
        return None
    rng = np.random.default_rng(seed)
    train = partial(fit, seed=seed, width=32, dropout=0.5)
    pieces = [x for _ in range(max(round(_PIECES * effort), 1)) for x in _piece(mel_filters, rng)]

    def labelled(half: int, audio_weights: Weights | None) -> list[GridExample]:
        found: list[GridExample] = []
        for notes, bands in corpus[half::2]:
            from_audio = audio_classifier(audio_weights, bands) if audio_weights else None
            if timing := timing_from_notes(note_weights, notes, from_audio):
                beats = timed_beats(timing, notes[0].time_ms, notes[-1].time_ms)
                found += _examples(bands, beats, rng)
                found += _examples(_transposed(bands, rng), beats, rng)
        return found

    # Notes and audio mislead in different places. Each half of the corpus is labelled again with
    # a second opinion on its audio, from a network trained only on the other half.
    log("Beat grid: finding the bar lines of the corpus")
    half_weights = [train(pieces + labelled(half, None), steps=steps // 2) for half in (1, 0)]
    log("Beat grid: learning the downbeat")
    return train(pieces + labelled(0, half_weights[0]) + labelled(1, half_weights[1]), steps=steps)


def _checked_note_network(
    songs: Sequence[DatasetSong], seed: int, steps: int, log: Callable[[str], object]
) -> Weights | None:
    timed = [song for song in songs if song.mel is None and is_dense(song.hardest)]
    checks = timed[_CHECK_EVERY - 1 :: _CHECK_EVERY]
    log("Beat grid: learning to read bar lines from notes")
    charts = [chart for song in timed if song not in checks for chart in song.charts]
    note_weights = train_note_network(charts, seed=seed, steps=steps)
    shares = [
        bar_line_share(timing, beats)
        for song in checks
        if note_weights and (beats := chart_beats(song.hardest))
        if (timing := timing_from_notes(note_weights, song.hardest.notes))
    ]
    if shares:
        log(f"Beat grid: read {np.mean(shares):.0%} of the bar lines of {len(shares)} new charts")
    return note_weights


def _piece(mel_filters: np.ndarray, rng: np.random.Generator) -> Iterator[GridExample]:
    bpm = float(np.clip(150 * 2 ** rng.normal(0, 0.38), 72, 250))
    waltz, swing, drumless = rng.random(3) < 0.2
    metre = 3 if waltz else 4
    beats_ms = steady_beats(bpm, rng.uniform(0, 2000), _PIECE_MS)
    seed = int(rng.integers(2**31, 2**32))
    spectrogram = MelSpectrogram(mel_filters)
    spectrogram.feed(
        synthesise(beats_ms, seed, beats_per_bar=metre, swing=swing, drums=not drumless)
    )
    beats = BeatLabels(beats_ms, (np.arange(len(beats_ms)) % metre == 0).astype(float))
    for example in _examples(normalised(spectrogram.finish()), beats, rng):
        yield example._replace(weight=_PIECE_WEIGHT * example.weight)


def _examples(
    bands: np.ndarray, beats: BeatLabels, rng: np.random.Generator
) -> Iterator[GridExample]:
    return grid_examples(beats, partial(audio_features, bands), rng)


def _transposed(bands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    indices = np.arange(USED_BANDS) + rng.choice([-2, -1, 1, 2])
    return bands[:, indices.clip(0, USED_BANDS - 1)]
