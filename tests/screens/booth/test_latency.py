import random

import pytest

from inkbeat.chart.judging.strikes import Strike
from inkbeat.screens.booth.latency import BEAT_MS, TAPS
from inkbeat.screens.booth.script import drum
from inkbeat.screens.taiko.offsets import stored_offsets


def tap_along(rig, late_ms, spread_ms=15, air=False):
    chance = random.Random(1)
    taps_ms = sorted(BEAT_MS * beat + chance.gauss(late_ms, spread_ms) for beat in range(TAPS + 4))
    rig.screenshot()
    drum(rig, [Strike(tap_ms, kat=False) for tap_ms in taps_ms], air=air)


def test_sound_and_picture_are_measured_apart_for_each_input(start):
    rig = start("latency")
    for air, audio_ms, picture_ms in ((False, 35, 90), (True, 80, 135)):
        tap_along(rig, audio_ms, air=air)
        tap_along(rig, picture_ms, air=air)
        rig.screenshot()
        rig.click("again")
    offsets = stored_offsets(rig.services.records)
    keys, air = offsets.of("keys"), offsets.of("air")
    assert (keys.audio_ms, keys.picture_ms) == pytest.approx((35, 90), abs=6)
    assert (air.audio_ms, air.picture_ms) == pytest.approx((80, 135), abs=15)
    assert offsets.of("pad") == keys


def test_random_taps_store_nothing(start):
    rig = start("latency")
    tap_along(rig, 0, spread_ms=130)
    assert rig.scene.step == "listen"
    assert stored_offsets(rig.services.records).measured == {}


def test_a_venue_without_sound_measures_the_picture_alone(start):
    rig = start("latency")
    rig.click("silent")
    tap_along(rig, 70)
    offset = stored_offsets(rig.services.records).of("keys")
    assert offset.audio_ms == offset.picture_ms == pytest.approx(70, abs=6)
