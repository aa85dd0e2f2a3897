"""A built-in song: its facts as plain data, and its sound."""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from inkbeat.audio.songs.notation import STEPS_PER_BEAT, Line, harmony
from inkbeat.audio.synth.mixdown import SynthNote, mix_down

SYNTH_VERSION = 2
"""Raise it when the synthesiser sounds different, so that decoded copies are made again."""
TAIL_MS = 1000.0


class TimedSection(NamedTuple):
    name: str
    start_ms: float
    end_ms: float


class ArrangedSection(NamedTuple):
    name: str
    chords: str
    force: float
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class BuiltInSong:
    title: str
    style: str
    bpm: float
    room_s: float
    score: tuple[ArrangedSection, ...]
    artist: str = "Inkbeat"
    downbeat_ms: float = 500.0
    beats_per_bar: int = 4

    @property
    def key(self) -> str:
        return self.title.lower().replace(" ", "-")

    @cached_property
    def sections(self) -> tuple[TimedSection, ...]:
        parts, start_ms = [], self.downbeat_ms
        for section in self.score:
            end_ms = start_ms + len(section.chords.split()) * self.beats_per_bar * self._beat_ms
            parts.append(TimedSection(section.name, start_ms, end_ms))
            start_ms = end_ms
        return tuple(parts)

    @property
    def chorus(self) -> TimedSection:
        """The first chorus."""
        return next(part for part in self.sections if part.name == "chorus")

    @property
    def duration_ms(self) -> float:
        return self.sections[-1].end_ms + TAIL_MS

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the music does."""
        lines = [
            (line.instrument.voice.__name__, line.instrument[1:], line[1:])
            for section in self.score
            for line in section.lines
        ]
        form = [section[:3] for section in self.score]
        facts = (SYNTH_VERSION, self.bpm, self.room_s, self.downbeat_ms, form, lines)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def notes(self) -> Iterator[SynthNote]:
        """Yield every note, exactly on the grid. Only its force varies, as a player's would."""
        touch = random.Random(self.title)
        step_s = self._beat_ms / STEPS_PER_BEAT / 1000
        for section, part in zip(self.score, self.sections, strict=True):
            chords = harmony(section.chords)
            for line in section.lines:
                for step, force, pitch, steps in line.steps(chords):
                    force *= section.force * (0.92 + 0.12 * touch.random())
                    time_s = part.start_ms / 1000 + step * step_s
                    yield SynthNote(line.instrument, time_s, force, pitch, steps * step_s)

    def render(self) -> np.ndarray:
        """Return the song as float32 (frames, 2) at 48 kHz, the same every time."""
        echo_s = 0.75 * self._beat_ms / 1000
        return mix_down(self.notes(), self.duration_ms / 1000, echo_s, self.room_s)

    @property
    def _beat_ms(self) -> float:
        return 60_000 / self.bpm
