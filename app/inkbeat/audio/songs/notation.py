"""The text notation of the built-in songs. A step is a sixteenth note, and `|` is a bar line.

Chords are one to a bar, or two joined by a comma: `Dm Bb Gm7,Am Dm`.

A `Melody` is notes with their steps, two unless given: `A4:4 D5 F#5 .:8`. A dot is a rest.

A `Drums` or a `Backing` has one sign a step and repeats; its `fill` replaces the section's last
bars. The drums' signs are `X`, `x` and `o`, from loud to soft. A backing follows the chords:
`r`, `t`, `f` and `R` are the root, third, fifth and octave, `1` to `8` climb through the chord's
notes, `c` is all of them, and `-` holds.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inkbeat.audio.synth.mixdown import Instrument

STEPS_PER_BEAT = 4
STEPS_PER_BAR = 16

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus": (0, 5, 7),
}
_VELOCITIES = {"X": 1.0, "x": 0.68, "o": 0.36}


class StepNote(NamedTuple):
    """A note on the sixteenth-note grid: its step, velocity, MIDI pitch and length in steps."""

    step: int
    velocity: float
    pitch: int | None = None
    steps: int = 0


class Chord(NamedTuple):
    """A root pitch class, and the intervals above it in semitones."""

    root: int
    intervals: tuple[int, ...]

    def voicing(self, lowest: int) -> list[int]:
        """Return its notes within the octave from `lowest` up, so that voices move little."""
        return sorted(lowest + (self.root + each - lowest) % 12 for each in self.intervals)


def harmony(chords: str) -> list[Chord]:
    """Return the chord of every step."""
    bars = [bar.split(",") for bar in chords.split()]
    return [_chord(name) for bar in bars for name in bar for _ in range(STEPS_PER_BAR // len(bar))]


class Melody(NamedTuple):
    """A track whose notes are written out by name."""

    instrument: Instrument
    text: str
    octave: int = 0

    def steps(self, chords: list[Chord]) -> Iterator[StepNote]:
        step = 0
        for number, bar in enumerate(self.text.split("|"), 1):
            for word in bar.split():
                name, _, length = word.partition(":")
                steps = int(length or 2)
                if name != ".":
                    velocity = 1.0 if steps > 2 else _accent(step)
                    yield StepNote(step, velocity, _pitch(name) + 12 * self.octave, steps)
                step += steps
            if step != number * STEPS_PER_BAR or step > len(chords):
                raise ValueError(f"bar {number} does not fit: {bar.strip()}")


class Drums(NamedTuple):
    """A track that repeats a drum pattern."""

    instrument: Instrument
    pattern: str
    fill: str = ""

    def steps(self, chords: list[Chord]) -> Iterator[StepNote]:
        for step, sign in enumerate(_repeated(self.pattern, self.fill, len(chords))):
            if sign != ".":
                yield StepNote(step, _VELOCITIES[sign])


class Backing(NamedTuple):
    """A bass or harmony track that repeats a pattern on the chords, from the note `lowest` up."""

    instrument: Instrument
    lowest: str
    pattern: str
    fill: str = ""

    def steps(self, chords: list[Chord]) -> Iterator[StepNote]:
        for held in re.finditer(r"[^.-]-*", _repeated(self.pattern, self.fill, len(chords))):
            step, end = held.span()
            # A note that is held into a new chord is struck anew in that chord.
            starts = [at for at in range(step, end) if at == step or chords[at] != chords[at - 1]]
            for start, until in zip(starts, [*starts[1:], end], strict=True):
                for pitch in self._pitches(held[0][0], chords[start]):
                    yield StepNote(start, _accent(start), pitch, until - start)

    def _pitches(self, sign: str, chord: Chord) -> list[int]:
        lowest = _pitch(self.lowest)
        voicing = chord.voicing(lowest)
        if sign == "c":
            return voicing
        if sign.isdigit():
            octave, index = divmod(int(sign) - 1, len(voicing))
            return [voicing[index] + 12 * octave]
        above = {"r": 0, "t": chord.intervals[1], "f": chord.intervals[2], "R": 12}[sign]
        return [lowest + (chord.root - lowest) % 12 + above]


Track = Melody | Drums | Backing


def _accent(step: int) -> float:
    return (1.0, 0.78, 0.88, 0.82)[step % STEPS_PER_BEAT]


def _repeated(pattern: str, fill: str, steps: int) -> str:
    pattern, fill = (re.sub(r"[ |]", "", text) for text in (pattern, fill))
    if len(fill) % STEPS_PER_BAR or (len(pattern) % STEPS_PER_BAR and STEPS_PER_BAR % len(pattern)):
        raise ValueError(f"this does not fit the bar: {pattern} {fill}")
    return (pattern * steps)[: steps - len(fill)] + fill


def _split(name: str) -> tuple[int, str]:
    accidental = {"#": 1, "b": -1}.get(name[1:2], 0)
    return _LETTERS[name[0]] + accidental, name[1 + abs(accidental) :]


def _pitch(name: str) -> int:
    pitch_class, octave = _split(name)
    return pitch_class + 12 * (int(octave) + 1)


def _chord(name: str) -> Chord:
    root, quality = _split(name)
    return Chord(root % 12, _QUALITIES[quality])
