"""A built-in song's arrangement, and rendering it to samples."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from inkbeat.audio.songs.notation import STEPS_PER_BEAT, Track, harmony
from inkbeat.audio.synth.mixdown import SynthNote, mix_down

TAIL_MS = 1000.0


class TimedSection(NamedTuple):
    """A section's name, start and end."""

    name: str
    start_ms: float
    end_ms: float


class ArrangedSection(NamedTuple):
    """An intro, verse, chorus or the like: its chords, its velocity and its tracks."""

    name: str
    chords: str
    velocity: float
    tracks: tuple[Track, ...]


@dataclass(frozen=True)
class BuiltInSong:
    """A song that the synthesiser plays from its arrangement."""

    title: str
    bpm: float
    reverb_s: float
    arrangement: tuple[ArrangedSection, ...]
    artist: str = "Inkbeat"
    downbeat_ms: float = 500.0
    beats_per_bar: int = 4

    @property
    def key(self) -> str:
        return self.title.lower().replace(" ", "-")

    @cached_property
    def sections(self) -> tuple[TimedSection, ...]:
        timed, start_ms = [], self.downbeat_ms
        for section in self.arrangement:
            end_ms = start_ms + len(section.chords.split()) * self.beats_per_bar * self._beat_ms
            timed.append(TimedSection(section.name, start_ms, end_ms))
            start_ms = end_ms
        return tuple(timed)

    @property
    def chorus(self) -> TimedSection:
        """The first chorus."""
        return next(section for section in self.sections if section.name == "chorus")

    @property
    def duration_ms(self) -> float:
        return self.sections[-1].end_ms + TAIL_MS

    def notes(self) -> Iterator[SynthNote]:
        """Yield every note, exactly on the grid. Only its velocity varies, as a player's would."""
        rng = random.Random(self.title)
        step_s = self._beat_ms / STEPS_PER_BEAT / 1000
        for section, times in zip(self.arrangement, self.sections, strict=True):
            chords = harmony(section.chords)
            for track in section.tracks:
                for step, velocity, pitch, steps in track.steps(chords):
                    velocity *= section.velocity * (0.92 + 0.12 * rng.random())
                    time_s = times.start_ms / 1000 + step * step_s
                    yield SynthNote(track.instrument, time_s, velocity, pitch, steps * step_s)

    def render(self) -> np.ndarray:
        """Return the song as float32 (frames, 2) at 48 kHz, the same every time."""
        echo_s = 0.75 * self._beat_ms / 1000
        return mix_down(self.notes(), self.duration_ms / 1000, echo_s, self.reverb_s)

    @property
    def _beat_ms(self) -> float:
        return 60_000 / self.bpm
