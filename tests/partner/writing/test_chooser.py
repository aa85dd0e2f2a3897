from itertools import groupby

import numpy as np
import pytest

from inkbeat.partner.writing.chooser import FigureChooser
from inkbeat.partner.writing.constraints import NoteConstraints
from inkbeat.partner.writing.figures import COLOUR, STRUCK

PULSES = 64
ON_THE_BEAT = (STRUCK[:, 0] == 1) & (STRUCK.sum(axis=1) == 1)


def logits(kat_nats):
    return np.where(ON_THE_BEAT, kat_nats * COLOUR[:, 0] / 2, -30).astype(np.float32)


def colour_runs(music_logits, written):
    each = np.ones(PULSES)
    constraints = NoteConstraints(
        np.ones((PULSES, len(STRUCK)), bool), 0 * each, 100 * each, 9 * each
    )
    chooser = FigureChooser(
        np.tile(music_logits, (1, PULSES, 1)),
        [constraints],
        400.0 * np.arange(PULSES),
        400 * each,
        [np.random.default_rng(0)],
        variety=0.2,
        density=1,
        straight=True,
    )
    figures = [chooser.choose(step, written[np.newaxis])[0] for step in range(PULSES)]
    return [len(list(run)) for _, run in groupby(COLOUR[figures, 0])]


@pytest.mark.parametrize("kat_nats", [-7, 7])
def test_a_run_of_one_colour_ends_when_the_music_calls_for_both(kat_nats):
    assert max(colour_runs(logits(0), logits(kat_nats))) < 14


def test_a_style_of_dons_stays_dons():
    assert colour_runs(logits(-5), logits(-9)) == [PULSES]
