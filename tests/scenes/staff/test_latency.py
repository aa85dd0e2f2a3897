import random

import pytest

from inkbeat.activities.round.latency import BEAT_MS, TAPS, stored_offsets
from inkbeat.chart.judging.strikes import Strike
from inkbeat.simulation.scripts.play import drum


def tap_along(harness, late_ms, spread_ms=15, air=False):
    rng = random.Random(1)
    taps_ms = sorted(BEAT_MS * beat + rng.gauss(late_ms, spread_ms) for beat in range(TAPS + 4))
    harness.screenshot()
    drum(harness, [Strike(tap_ms, kat=False) for tap_ms in taps_ms], air=air)


def test_sound_and_picture_are_measured_apart_for_each_input(start):
    harness = start("latency")
    for air, audio_ms, picture_ms in ((False, 35, 90), (True, 80, 135)):
        tap_along(harness, audio_ms, air=air)
        tap_along(harness, picture_ms, air=air)
        harness.screenshot()
        harness.click("again")
    offsets = stored_offsets(harness.services.records)
    keys, air = offsets.of("keys"), offsets.of("air")
    assert (keys.audio_ms, keys.picture_ms) == pytest.approx((35, 90), abs=6)
    assert (air.audio_ms, air.picture_ms) == pytest.approx((80, 135), abs=15)
    assert offsets.of("pad") == keys


def test_random_taps_store_nothing(start):
    harness = start("latency")
    tap_along(harness, 0, spread_ms=130)
    assert harness.scene.measurement.step == "listen"
    assert stored_offsets(harness.services.records).measured == {}


def test_a_venue_without_sound_measures_the_picture_alone(start):
    harness = start("latency")
    harness.click("silent")
    tap_along(harness, 70)
    offset = stored_offsets(harness.services.records).of("keys")
    assert offset.audio_ms == offset.picture_ms == pytest.approx(70, abs=6)
