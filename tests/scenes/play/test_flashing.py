"""Flashes as WCAG 2 defines them, counted on rendered frames."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Timing
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.simulation.scripts.play import drum

RATE = 60

LINEAR = np.float32([(v / 255) ** 2.2 for v in range(256)])


def is_flashing(luminance):
    """Say where a second holds over three pairs of opposing changes of a tenth of white."""
    low, high = luminance[0].copy(), luminance[0].copy()
    heading, changes = np.zeros(low.shape, np.int8), []
    for frame in luminance:
        rose = (frame - low >= 0.1) & (heading <= 0) & (low < 0.8)
        fell = (high - frame >= 0.1) & (heading >= 0) & (frame < 0.8)
        heading = np.where(rose, 1, np.where(fell, -1, heading))
        low = np.where(rose | fell, frame, np.minimum(low, frame))
        high = np.where(rose | fell, frame, np.maximum(high, frame))
        changes.append(rose | fell)
    so_far = np.cumsum(changes, axis=0, dtype=np.int16)
    return (so_far[RATE:] - so_far[:-RATE] > 6).any(axis=0)


def flashing(frames):
    linear = LINEAR[np.array(frames)]
    luminance = linear @ np.float32([0.2126, 0.7152, 0.0722])
    redness = np.maximum(linear @ np.float32([1, -1, -1]), 0)
    return is_flashing(luminance) | is_flashing(redness)


def test_the_measure_finds_a_picture_that_pulses_on_every_beat():
    pulse = [np.full((2, 2, 3), 250 - 50 * (frame % 15 < 4)) for frame in range(2 * RATE)]
    assert flashing(pulse).all()
    assert not flashing(np.repeat(pulse, 2, axis=0)).any()


@pytest.mark.parametrize(("theme", "gap_ms"), [("light", 125), ("dark", 62.5)])
def test_no_large_area_flashes_at_240_bpm(start, song, theme, gap_ms):
    kinds = (Kind.BIG_DON, Kind.BIG_KAT)
    notes = tuple(Note(gap_ms * place, kinds[place % 2]) for place in range(80))
    blinking_kiai = tuple(Span(250 * beat, 250 * beat + 125) for beat in range(20))
    chart = Chart("", Level.ONI, Timing.steady(240), notes, kiai=blinking_kiai)
    harness = start("songs", songs=[song], settings={"display.theme": theme, "play.lesson": False})
    harness.go("play", setup=RoundSetup(song, chart, Span(0, 5000)))
    strikes, frames = autoplay(chart), []
    drum(harness, strikes, air=False, until_ms=500)
    step = harness.step
    harness.step = lambda: (step(), frames.append(np.asarray(harness.screenshot())[::4, ::4]))
    drum(harness, strikes, air=False, until_ms=2000)
    assert harness.scene.round.tally.combo > 1500 / gap_ms
    flashes, lane = flashing(frames), PlayLayout.of(harness.context.area).lane
    # Broadcasters allow a quarter of the screen. Notes that move along the lane count here too.
    assert flashes.mean() < 0.25
    rows = len(flashes) / harness.context.area.height
    flashes[int(lane.y * rows) : int(lane.bottom * rows)] = False
    # Elsewhere it meets the stricter rule of WCAG: a quarter of any third of the width and height.
    thirds = sliding_window_view(flashes, [side // 3 for side in flashes.shape])[::4, ::4]
    assert thirds.mean(axis=(2, 3)).max() < 0.25
