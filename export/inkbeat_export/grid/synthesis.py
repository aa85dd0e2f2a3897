"""Random band music on given beats, so that the true grid is known exactly."""

from functools import lru_cache

import librosa
import numpy as np

from inkbeat.partner.mel import RATE_HZ

_SCALE = (0, 2, 4, 5, 7, 9, 11)
_PHRASE_BARS = 4
_DRUM_STYLES = (
    # The quarter beats of the bar on which the kick and the snare are sure to fall.
    ((0, 8), (4, 12)),
    ((0, 4, 8, 12), (4, 12)),
    ((0, 10), (4, 12)),
    ((0, 6, 8), (4, 12)),
    ((0, 4, 8, 12), ()),
)
_WALTZ = ((0,), (4, 8))


def steady_beats(bpm: float, start_ms: float, end_ms: float) -> np.ndarray:
    return np.arange(start_ms, end_ms, 60_000 / bpm)


def synthesise(
    beats_ms: np.ndarray,
    seed: int,
    *,
    beats_per_bar: int = 4,
    swing: bool = False,
    drums: bool = True,
) -> np.ndarray:
    """Return mono samples of a piece whose first bar begins on the first of `beats_ms`."""
    band = _Band(beats_ms, np.random.default_rng(seed), beats_per_bar, swing)
    for first_bar in range(0, len(beats_ms) // beats_per_bar + 1, _PHRASE_BARS):
        band.play_phrase(first_bar, drums=drums)
    return band.samples * np.float32(0.9 / (np.abs(band.samples).max() + 1e-9))


class _Band:
    def __init__(
        self, beats_ms: np.ndarray, rng: np.random.Generator, beats_per_bar: int, swing: bool
    ) -> None:
        self.samples = np.zeros(int((beats_ms[-1] + 1000) * RATE_HZ / 1000), np.float32)
        self._beats_ms, self._rng, self._swing = beats_ms, rng, swing
        self._ticks = 4 * beats_per_bar
        self._tick_ms = float(np.median(np.diff(beats_ms))) / 4
        self._key = int(rng.integers(33, 45))
        self._style = _DRUM_STYLES[rng.integers(5)] if beats_per_bar == 4 else _WALTZ
        self._kit = int(rng.integers(8))
        self._gains = rng.uniform(0.35, 1, 7)
        self._brightness = rng.choice([0.8, 1.2, 2.0], 3)
        self._chord_bars = int(rng.choice([1, 1, 2]))
        self._offbeat_bass, self._offbeat_chords = rng.random(2) < 0.2
        self._hat_ticks = range(0, self._ticks, 2 if swing or self._tick_ms < 85 else 1)
        if rng.random() < 0.6:
            self._hat_ticks = range(int(rng.choice([0, 0, 2])), self._ticks, 2)

    def play_phrase(self, first_bar: int, *, drums: bool) -> None:
        rng = self._rng
        degrees = np.repeat(np.cumsum(rng.integers(1, 7, _PHRASE_BARS)), self._chord_bars)
        bass, chords, melody = (self._rhythm(busy) for busy in rng.uniform(0, [0.9, 0.4, 0.9]))
        offbeats = list(range(2, self._ticks, 4))
        bass = offbeats if drums and self._offbeat_bass else bass
        chords = offbeats if self._offbeat_chords else chords
        kicks = {*self._style[0], *self._rhythm(0.1)}
        has_bass, has_melody, has_drums = rng.random(3) < (0.85, 0.7, 0.9)
        for bar in range(_PHRASE_BARS):
            start, degree = (first_bar + bar) * self._ticks, int(degrees[bar])
            if has_bass:
                for tick, length in self._held(bass):
                    self._tone(start + tick, length, degree % 7, voice=0)
            for tick, length in self._held(chords):
                for step in (0, 2, 4):
                    self._tone(start + tick, length, 14 + (degree + step) % 7, voice=1)
            if has_melody:
                for tick, length in self._held(melody)[rng.integers(2) :]:
                    step = int(rng.choice([0, 2, 4, 7, 1, 3, 5]))
                    self._tone(start + tick, length, 21 + (degree + step) % 10, voice=2)
            if drums and has_drums:
                self._drum_bar(start, kicks, bar)

    def _drum_bar(self, start: int, kicks: set[int], bar: int) -> None:
        snares = set(self._style[1])
        if bar == _PHRASE_BARS - 1 and self._rng.random() < 0.5:
            snares |= set(range(self._ticks - 4, self._ticks, 2 if self._swing else 1))
        crashes = [0] if bar == 0 and self._rng.random() < 0.5 else []
        for drum, ticks in enumerate((kicks, snares, self._hat_ticks, crashes)):
            for tick in sorted(ticks):
                self._add(start + tick, _drum(drum, self._kit), self._gains[3 + drum])

    def _rhythm(self, busy: float) -> list[int]:
        """Return ticks of one bar, from its first, with weak ticks the least likely."""
        sixteenth = 0 if self._swing else 0.2
        probabilities = busy * np.resize([1, sixteenth, 0.8, sixteenth], self._ticks)
        return [
            0,
            *(int(t) for t in np.flatnonzero(self._rng.random(self._ticks) < probabilities) if t),
        ]

    def _held(self, ticks: list[int]) -> list[tuple[int, int]]:
        return list(zip(ticks, np.diff([*ticks, self._ticks]).tolist(), strict=True))

    def _tone(self, tick: int, ticks: int, degree: int, *, voice: int) -> None:
        pitch = self._key + 12 * (degree // 7) + _SCALE[degree % 7]
        length = round(ticks * self._tick_ms / 20) * 20 * RATE_HZ // 1000
        sound = _note(pitch, length, float(self._brightness[voice]))
        self._add(tick, sound, self._gains[voice] * (0.5, 0.15, 0.3)[voice])

    def _add(self, tick: int, sound: np.ndarray, gain: float) -> None:
        beat, quarter = divmod(tick, 4)
        if beat + 1 >= len(self._beats_ms):
            return
        share = (0, 1 / 3, 2 / 3, 2 / 3)[quarter] if self._swing else quarter / 4
        time_ms = np.interp(share, (0, 1), self._beats_ms[beat : beat + 2])
        target = self.samples[round(time_ms * RATE_HZ / 1000) :][: len(sound)]
        target += np.float32(gain * self._rng.uniform(0.7, 1)) * sound[: len(target)]


@lru_cache(maxsize=256)
def _note(pitch: int, length: int, dullness: float) -> np.ndarray:
    seconds = np.arange(length, dtype=np.float32) / RATE_HZ
    turns = np.linspace(0, 2 * np.pi, 1024, endpoint=False)
    cycle = sum(np.sin(partial * turns) / partial**dullness for partial in range(1, 8))
    pitch_hz = float(librosa.midi_to_hz(pitch))
    wave = np.take(cycle, (seconds * (1024 * pitch_hz)).astype(int) % 1024)
    edges = np.minimum(np.minimum(seconds * 300, seconds[::-1] * 60), 1)
    return (wave * edges * np.exp(-2 * seconds)).astype(np.float32)


@lru_cache
def _drum(drum: int, kit: int) -> np.ndarray:
    """Return a kick, a snare, a hi-hat or a crash."""
    rng = np.random.default_rng([drum, kit])
    decay_s = (0.07, 0.05, 0.015, 0.3)[drum] * rng.uniform(0.6, 1.5)
    seconds = np.arange(round(6 * decay_s * RATE_HZ)) / RATE_HZ
    noise = rng.normal(size=len(seconds) + 1)
    if drum == 0:
        turns = rng.uniform(45, 65) * seconds + 2 * (1 - np.exp(-60 * seconds))
        wave = np.sin(2 * np.pi * turns) + 0.2 * noise[1:] * np.exp(-300 * seconds)
    elif drum == 1:
        wave = 0.3 * noise[1:] + 0.4 * np.sin(2 * np.pi * rng.uniform(160, 260) * seconds)
    else:
        wave = 0.08 * np.diff(noise)
    return (wave * np.exp(-seconds / decay_s)).astype(np.float32)
