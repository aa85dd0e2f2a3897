import numpy as np

from inkbeat.chart.timing import Timing
from inkbeat.partner.writing.pulses import Pulses
from inkbeat.partner.writing.repeats import embed, find_repeats

PULSES = Pulses.of(Timing.steady(120), 128_000)


def test_repeated_music_is_found_only_where_it_is_known_or_already_written():
    sound = np.random.default_rng(0).normal(size=(len(PULSES), 20))
    sound[128:160] = sound[32:64]
    embeddings, every = embed(sound), np.ones(len(PULSES), bool)

    def repeats(rows, known):
        return find_repeats(embeddings, PULSES.place, rows, known, writing=every)[0][:, 0].tolist()

    assert repeats(range(132, 156), ~every) == list(range(36, 60))
    assert repeats(range(36, 60), every) == list(range(132, 156))
    assert max(repeats(range(36, 60), ~every)) < 60
