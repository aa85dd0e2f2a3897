"""A scripted visitor at the booth, in pieces that other scripts can use."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level
from inkbeat.hands.drumming import Stroke
from inkbeat.hands.synthetic import Pose, drumming_frames
from inkbeat.screens.booth import lesson
from inkbeat.screens.booth.play import PlayScene
from inkbeat.screens.booth.results import ResultsScene
from inkbeat.screens.events import Key
from inkbeat.screens.rig import Rig

_UNSTEADINESS_MS = 30.0


def visit(rig: Rig) -> Iterator[str]:
    """Start on the list of songs, drum one in the air, and end on the results."""
    yield from choose_song(rig, "play")
    yield from play_take(rig)


def choose_song(rig: Rig, way: str, level: Level = Level.NORMAL) -> Iterator[str]:
    """Take the first song by hand, and go on to "jam", "compose" or "play", through the lesson."""
    rig.go("songs")
    rig.point(0.8, 0.7, 0.9, pen_down=False)
    yield "songs"
    rig.dwell(f"song:{rig.scene.songs[0].id}")
    rig.dwell(level.value)
    rig.wait(1.0)
    yield "song"
    rig.dwell(way)
    if isinstance(rig.scene, lesson.LessonScene):
        rig.wait(0.2)
        strikes = autoplay(lesson.CHART)[4:]
        drum(rig, strikes, until_ms=3380)
        yield "lesson"
        drum(rig, strikes)
        rig.wait_until(lambda: not isinstance(rig.scene, lesson.LessonScene))


def play_take(rig: Rig, *, air: bool = True) -> Iterator[str]:
    """Play the round that is about to begin, as a steady person would."""
    if isinstance(rig.scene, lesson.LessonScene):
        rig.wait_until(lambda: isinstance(rig.scene, PlayScene))
    scene, chance = rig.scene, random.Random(0)
    chart, (start_ms, end_ms) = scene.round.chart, scene.take.span
    if air:
        chart = replace(chart, notes=tuple(note for note in chart.notes if note.kind.is_hit))
    perfect = autoplay(chart)
    errors_ms = {strike.time_ms: chance.gauss(0, _UNSTEADINESS_MS) for strike in perfect}
    strikes = sorted(
        each._replace(time_ms=each.time_ms + errors_ms[each.time_ms]) for each in perfect
    )
    drum(rig, strikes, air=air, until_ms=start_ms + 0.7 * (end_ms - start_ms))
    yield "play"
    if air:
        # After its last stroke the hand rests clear of the results' buttons.
        rig.hand.poses = [Pose(0.5, 0.45)]
    drum(rig, strikes, air=air)
    rig.wait_until(lambda: rig.scene is not scene, (end_ms - start_ms) / 1000 + 10)
    rig.wait(2.2)
    assert isinstance(rig.scene, ResultsScene) or scene.take.back_to
    yield "results"


def drum(
    rig: Rig, strikes: Sequence[Strike], *, air: bool = True, until_ms: float | None = None
) -> None:
    """Play the strikes that are still to come on the running song, up to `until_ms` or the last.

    In the air a hand stays in view throughout, as it must to keep a round from pausing.
    """
    mixer, scene = rig.services.mixer, rig.scene
    held_ms = mixer.time_ms()
    rig.wait_until(lambda: mixer.time_ms() != held_ms or not mixer.playing, 1)
    now_ms = mixer.time_ms()
    zero_s = rig.now_s - now_ms / 1000
    coming = deque(strike for strike in strikes if strike.time_ms > held_ms)
    if until_ms is None:
        until_ms = coming[-1].time_ms + 150 if coming else now_ms
    if air and coming:
        strokes = [
            Stroke(zero_s + each.time_ms / 1000, each.kat, "right" if each.right else "left")
            for each in strikes
        ]
        frames = drumming_frames(strokes, rig.hand.calibration, rig.context.config.hands.drum)
        hover = [
            frames[0]._replace(time_s=rig.now_s + step / 100)
            for step in range(1, round(100 * (frames[0].time_s - rig.now_s)))
        ]
        rig.hand.play(hover + [frame for frame in frames if frame.time_s > rig.now_s])
    while rig.scene is scene and rig.now_s < zero_s + until_ms / 1000:
        rig.step()
        while not air and coming and zero_s + coming[0].time_ms / 1000 <= rig.now_s:
            strike = coming.popleft()
            strike_key(rig, strike, zero_s + strike.time_ms / 1000)


def strike_key(rig: Rig, strike: Strike, time_s: float) -> None:
    place = 2 + strike.kat if strike.right else 1 - strike.kat
    rig.stage.on_event(Key(rig.context.config.play.keys[place], time_s))
