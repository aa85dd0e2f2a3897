"""Training the beat grid's network on the corpus and on synthesised music.

Songs that have both audio and timing are left out, so that they can measure it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from inkbeat.partner.grid.features import audio_cues
from inkbeat.partner.grid.finder import audio_judge
from inkbeat.partner.grid.network import Weights
from inkbeat.partner.mel import HEARD_BANDS, MelSpectrogram, levelled
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.grid.evaluation import bar_line_share
from inkbeat_export.grid.examples import GridExample, lessons
from inkbeat_export.grid.labels import BeatLabels, chart_beats, timed_beats
from inkbeat_export.grid.network import fit
from inkbeat_export.grid.note_network import is_dense, read_timing, train_reader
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
    report: Callable[[str], object] = print,
) -> Weights | None:
    """Return new weights, or `None` without both the corpus and timed expert charts to learn from.

    `effort` scales the number of steps and of synthesised pieces.
    """
    corpus = [
        (song.hardest.notes, levelled(song.mel.astype(np.float32)))
        for song in songs
        if song.from_corpus and song.mel is not None
    ]
    steps = max(round(_STEPS * effort), 20)
    reader = _checked_reader(songs, seed, steps, report) if corpus else None
    if reader is None:
        return None
    rng = np.random.default_rng(seed)
    train = partial(fit, seed=seed, width=32, dropout=0.5)
    pieces = [x for _ in range(max(round(_PIECES * effort), 1)) for x in _piece(mel_filters, rng)]

    def taught(half: int, ear: Weights | None) -> list[GridExample]:
        found: list[GridExample] = []
        for notes, levels in corpus[half::2]:
            if timing := read_timing(reader, notes, audio_judge(ear, levels) if ear else None):
                beats = timed_beats(timing, notes[0].time_ms, notes[-1].time_ms)
                found += _lessons(levels, beats, rng)
                found += _lessons(_transposed(levels, rng), beats, rng)
        return found

    # Notes and audio mislead in different places. Each half of the corpus is labelled again with
    # a second opinion on its audio, from a network that has heard only the other half.
    report("Beat grid: finding the bar lines of the corpus")
    ears = [train(pieces + taught(half, None), steps=steps // 2) for half in (1, 0)]
    report("Beat grid: learning the downbeat")
    return train(pieces + taught(0, ears[0]) + taught(1, ears[1]), steps=steps)


def _checked_reader(
    songs: Sequence[DatasetSong], seed: int, steps: int, report: Callable[[str], object]
) -> Weights | None:
    timed = [song for song in songs if song.mel is None and is_dense(song.hardest)]
    checks = timed[_CHECK_EVERY - 1 :: _CHECK_EVERY]
    report("Beat grid: learning to read bar lines from notes")
    charts = [chart for song in timed if song not in checks for chart in song.charts]
    reader = train_reader(charts, seed=seed, steps=steps)
    shares = [
        bar_line_share(timing, beats)
        for song in checks
        if reader and (beats := chart_beats(song.hardest))
        if (timing := read_timing(reader, song.hardest.notes))
    ]
    if shares:
        report(
            f"Beat grid: read {np.mean(shares):.0%} of the bar lines of {len(shares)} new charts"
        )
    return reader


def _piece(mel_filters: np.ndarray, rng: np.random.Generator) -> Iterator[GridExample]:
    bpm = float(np.clip(150 * 2 ** rng.normal(0, 0.38), 72, 250))
    waltz, swing, drumless = rng.random(3) < 0.2
    metre = 3 if waltz else 4
    beats_ms = steady_beats(bpm, rng.uniform(0, 2000), _PIECE_MS)
    seed = int(rng.integers(2**31, 2**32))
    frames = MelSpectrogram(mel_filters)
    frames.feed(synthesise(beats_ms, seed, beats_per_bar=metre, swing=swing, drums=not drumless))
    beats = BeatLabels(beats_ms, (np.arange(len(beats_ms)) % metre == 0).astype(float))
    for lesson in _lessons(levelled(frames.finish()), beats, rng):
        yield lesson._replace(weight=_PIECE_WEIGHT * lesson.weight)


def _lessons(
    levels: np.ndarray, beats: BeatLabels, rng: np.random.Generator
) -> Iterator[GridExample]:
    return lessons(beats, partial(audio_cues, levels), rng)


def _transposed(levels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    bands = np.arange(HEARD_BANDS) + rng.choice([-2, -1, 1, 2])
    return levels[:, bands.clip(0, HEARD_BANDS - 1)]
