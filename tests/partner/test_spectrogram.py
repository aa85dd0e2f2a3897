import numpy as np
import pytest
from scipy.signal import ShortTimeFFT

from inkbeat.partner.spectrogram import Spectrogram

NOISE = np.random.default_rng(0).normal(size=1000)
WINDOW = np.hanning(64)
FILTERS = np.random.default_rng(1).random((33, 5))


@pytest.mark.parametrize("rows_per_bin", [1, 2])
@pytest.mark.parametrize("hop", [32, 64])
def test_blocks_of_any_length_give_scipys_spectrogram_through_the_filters(hop, rows_per_bin):
    spectrogram = Spectrogram(WINDOW, hop, FILTERS.repeat(rows_per_bin, axis=0), batch_frames=3)
    for block in np.split(NOISE, [0, 1, 63, 64, 700]):
        spectrogram.feed(block)
    whole_frames = (len(NOISE) - len(WINDOW)) // hop + 1
    power = ShortTimeFFT(WINDOW, hop, 1).spectrogram(NOISE, p0=0, p1=whole_frames, k_offset=32)
    np.testing.assert_allclose(spectrogram.power(), power.T @ FILTERS)
    np.testing.assert_allclose(spectrogram.power(2), power.T @ FILTERS[:, 2])
    assert spectrogram.samples_fed == len(NOISE)


def test_less_than_a_window_gives_no_frames():
    spectrogram = Spectrogram(WINDOW, 32, FILTERS)
    spectrogram.feed(NOISE[:63])
    assert spectrogram.power().shape == (0, 5)
