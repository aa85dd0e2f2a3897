"""A scripted visitor who jams in the air, and then plays the chart."""

import random
from collections.abc import Iterator, Sequence

from inkbeat.chart.judging.strikes import Strike
from inkbeat.kiosk.library import Song
from inkbeat.scenes.jam.comparing import FLIGHT_S, WRITING_S, ComparingPhase
from inkbeat.scenes.jam.learning import LearningPhase
from inkbeat.simulation.harness import Harness
from inkbeat.simulation.scripts.play import choose_song, drum, play_round

Pattern = Sequence[tuple[float, bool]]
"""The strikes of two beats: the beat on which each falls, and whether it is a kat."""

DON_DON_KAT: Pattern = ((0, False), (0.5, False), (1, True))
_LATE_MS, _UNSTEADINESS_MS = 35.0, 14.0


def visit(harness: Harness) -> Iterator[str]:
    """Start on the list of songs, and end on the results with the chart stored."""
    yield from choose_song(harness, "jam")
    harness.services.adaptation.wait()
    song, opening = harness.scene.jam.song, harness.scene.jam.opening
    strikes = drummer(song, DON_DON_KAT, opening.end_ms)
    drum(harness, strikes, until_ms=0.25 * opening.start_ms + 0.75 * opening.end_ms)
    yield "jam-drumming"
    drum(harness, strikes)
    await_writing(harness)
    harness.wait(1.2)
    yield "jam-learning"
    harness.wait_until(lambda: isinstance(harness.scene.phase, ComparingPhase))
    harness.wait(FLIGHT_S + 0.6 * WRITING_S)
    yield "jam-writing"
    harness.wait_until(lambda: harness.scene.phase.is_ready)
    harness.dwell("with_you")
    harness.point(0.62, 0.72, 0.3)
    harness.wait(0.4)
    yield "jam-compared"
    harness.dwell("play")
    harness.hand.poses = []
    for name in play_round(harness):
        yield f"jam-{name}"


def drummer(song: Song, pattern: Pattern, until_ms: float) -> list[Strike]:
    """Repeat a pattern from the start of the booth cut, a little late and unsteadily."""
    rng = random.Random(0)
    beats = list(song.timing.ticks(song.booth_cut.start_ms - 1, until_ms - 1, 1))
    return [
        Strike(
            beat.time_ms + place * beat.tempo.beat_ms + rng.gauss(_LATE_MS, _UNSTEADINESS_MS),
            kat,
            right=kat,
        )
        for beat in beats[::2]
        for place, kat in pattern
    ]


def await_writing(harness: Harness) -> None:
    """Let the opening end, and hold the clock until the partner has really learnt and written."""
    harness.wait_until(lambda: isinstance(harness.scene.phase, LearningPhase))
    harness.wait_outside(lambda: harness.scene.jam.result)
