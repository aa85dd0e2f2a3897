"""Segmenting a song into lettered sections. Imports librosa, so never in the display process."""

from collections.abc import Iterable
from itertools import pairwise
from string import ascii_uppercase

import librosa
import numpy as np

from inkbeat.audio.decoding import Samples
from inkbeat.kiosk.library.bars import bar_means
from inkbeat.kiosk.library.record import SongSection
from inkbeat.partner.spectrogram import Spectrogram

RATE = 22_050

_WINDOW = 2048
_STEP_MS = 1000 * _WINDOW / RATE
_MEL_BANDS = 32
_RANGE_DB = 60.0
_BIN_POWER_FLOOR = 1e-10
# From where a bin is narrower than a semitone, to the top of a piano.
_PITCHED_HZ = (185.0, 4200.0)
_USUAL_SECTION_MS = 16_000.0
_MIN_BARS = 3
# Sections whose distance is under this share of the usual one get the same letter.
_ALIKE = 0.55


def find_sections(blocks: Iterable[Samples], lines_ms: np.ndarray) -> tuple[SongSection, ...]:
    """Return the sections of mono blocks at `RATE`. They start and end on bar lines."""
    bands_db, chroma = (bar_means(each, _STEP_MS, lines_ms) for each in _spectral_features(blocks))
    features = np.hstack((_standardised(bands_db), 0.5 * _standardised(chroma)))
    edges = _edges(features, lines_ms)
    means = np.array([features[start:end].mean(axis=0) for start, end in pairwise(edges)])
    return tuple(
        SongSection(float(lines_ms[start]), float(lines_ms[end]), letter)
        for (start, end), letter in zip(pairwise(edges), _letters(means), strict=True)
    )


def _spectral_features(blocks: Iterable[Samples]) -> tuple[np.ndarray, np.ndarray]:
    """Return mel bands in dB and chroma, each of shape (frames, n), without holding the song.

    librosa's `stft`, `power_to_db` and chroma take 6 to 17 s to compile on their first use.
    """
    mel = librosa.filters.mel(sr=RATE, n_fft=_WINDOW, n_mels=_MEL_BANDS)
    bins_hz = librosa.fft_frequencies(sr=RATE, n_fft=_WINDOW)
    pitched = (bins_hz > _PITCHED_HZ[0]) & (bins_hz < _PITCHED_HZ[1])
    pitches = np.rint(librosa.hz_to_midi(bins_hz.clip(*_PITCHED_HZ)))
    pitch_classes = pitched & (pitches % 12 == np.arange(12)[:, None])
    filters = np.vstack([mel, pitch_classes]).T.astype(float)
    spectrogram = Spectrogram(np.hanning(_WINDOW), _WINDOW, filters)
    for block in blocks:
        spectrogram.feed(block)
    spectrogram.feed(np.zeros(_WINDOW - 1))  # Completes the last frame.
    power = spectrogram.power() + _BIN_POWER_FLOOR * filters.sum(axis=0)
    bands_db, classes = 10 * np.log10(power[:, :_MEL_BANDS]), power[:, _MEL_BANDS:]
    return np.maximum(bands_db - bands_db.max(), -_RANGE_DB), classes / classes.max(1)[:, None]


def _standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(axis=0)
    return centred / (np.sqrt((centred**2).sum(axis=1).mean()) + 1e-9)


def _edges(features: np.ndarray, lines_ms: np.ndarray) -> list[int]:
    """Merge neighbouring bars only, so that the cost grows with the song and not its square."""
    bars = len(features)
    count = min(round((lines_ms[-1] - lines_ms[0]) / _USUAL_SECTION_MS) + 1, bars // _MIN_BARS)
    starts = librosa.segment.agglomerative(features.T, count).tolist() if count > 1 else [0]
    edges = [*starts, bars]
    # A short section is a fill or a pause, and joins the neighbour that it is more like.
    while len(edges) > 2 and np.diff(edges).min() < _MIN_BARS:
        short = int(np.diff(edges).argmin())
        inner = [index for index in (short, short + 1) if 0 < index < len(edges) - 1]
        del edges[min(inner, key=lambda index: _contrast(features, *edges[index - 1 : index + 2]))]
    return edges


def _contrast(features: np.ndarray, start: int, edge: int, end: int) -> float:
    before, after = features[start:edge].mean(axis=0), features[edge:end].mean(axis=0)
    return float(np.linalg.norm(before - after))


def _letters(means: np.ndarray) -> list[str]:
    usual = np.sqrt(2 * means.var(axis=0).sum())
    firsts: list[np.ndarray] = []
    letters = []
    for mean in means:
        distances = [np.linalg.norm(mean - first) for first in firsts]
        letters_left = len(firsts) < len(ascii_uppercase)
        if letters_left and min(distances, default=np.inf) > _ALIKE * usual:
            firsts.append(mean)
            distances.append(np.float64(0))
        letters.append(ascii_uppercase[int(np.argmin(distances))])
    return letters
