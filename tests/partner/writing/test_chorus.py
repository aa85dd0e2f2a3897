import numpy as np

from inkbeat.chart.timing import Timing
from inkbeat.partner.writing.chorus import find_chorus
from inkbeat.partner.writing.pulses import Pulses

PULSES = Pulses.of(Timing.steady(120), 128_000)


def test_the_fullest_phrases_are_the_chorus_and_a_lone_crash_is_not():
    fullness = np.random.default_rng(0).normal(0, 0.1, len(PULSES))
    fullness[64:112] += 1
    fullness[192:240] += 1
    fullness[20] += 9
    chorus = find_chorus(PULSES, fullness, fullness)
    assert PULSES.spans(chorus) == ((32_000, 56_000), (96_000, 120_000))


def test_an_even_song_has_no_chorus():
    assert not find_chorus(PULSES, np.ones(len(PULSES)), np.ones(len(PULSES))).any()
