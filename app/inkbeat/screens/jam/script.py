"""A scripted visitor who jams in the air, and then plays what came of it."""

import random
from collections.abc import Iterator, Sequence

from inkbeat.chart.judging.strikes import Strike
from inkbeat.kiosk.library import Song
from inkbeat.screens.booth.script import choose_song, drum, play_take
from inkbeat.screens.jam.comparing import FLIGHT_S, WRITING_S, Comparing
from inkbeat.screens.jam.learning import Learning
from inkbeat.screens.rig import Rig

Pattern = Sequence[tuple[float, bool]]
"""The strikes of two beats: the beat on which each falls, and whether it is a kat."""

DON_DON_KAT: Pattern = ((0, False), (0.5, False), (1, True))
_LATE_MS, _UNSTEADINESS_MS = 35.0, 14.0


def visit(rig: Rig) -> Iterator[str]:
    """Start on the list of songs, and end on the results with the chart stored."""
    yield from choose_song(rig, "jam")
    rig.services.adaptation.wait()
    song, opening = rig.scene.duet.song, rig.scene.part.opening
    strikes = drummer(song, DON_DON_KAT, opening.end_ms)
    drum(rig, strikes, until_ms=0.25 * opening.start_ms + 0.75 * opening.end_ms)
    yield "jam-drumming"
    drum(rig, strikes)
    await_writing(rig)
    rig.wait(1.2)
    yield "jam-learning"
    rig.wait_until(lambda: isinstance(rig.scene.part, Comparing))
    rig.wait(FLIGHT_S + 0.6 * WRITING_S)
    yield "jam-writing"
    rig.wait_until(lambda: rig.scene.part.is_ready)
    rig.dwell("with_you")
    rig.point(0.62, 0.72, 0.3)
    rig.wait(0.4)
    yield "jam-compared"
    rig.dwell("play")
    rig.hand.poses = []
    for name in play_take(rig):
        yield f"jam-{name}"


def drummer(song: Song, pattern: Pattern, until_ms: float) -> list[Strike]:
    """Repeat a pattern from the start of the booth cut, a little late and unsteadily."""
    chance = random.Random(0)
    beats = list(song.timing.ticks(song.booth_cut.start_ms - 1, until_ms - 1, 1))
    return [
        Strike(
            beat.time_ms + place * beat.tempo.beat_ms + chance.gauss(_LATE_MS, _UNSTEADINESS_MS),
            kat,
            right=kat,
        )
        for beat in beats[::2]
        for place, kat in pattern
    ]


def await_writing(rig: Rig) -> None:
    """Let the opening end, and hold the clock until the partner has really learnt and written."""
    rig.wait_until(lambda: isinstance(rig.scene.part, Learning))
    rig.wait_outside(lambda: rig.scene.duet.result)
