"""Playing a round through the real scenes."""

from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.simulation.scripts.play import drum


def scene_of(harness):
    return type(harness.scene).__name__.removesuffix("Scene").lower()


def play(harness, setup, *, late_ms=0, air=False, strikes=None):
    harness.go("play", setup=setup)
    played = harness.scene.round
    strikes = [s._replace(time_ms=s.time_ms + late_ms) for s in strikes or autoplay(setup.chart)]
    drum(harness, strikes, air=air)
    harness.wait_until(lambda: scene_of(harness) != "play")
    return played
