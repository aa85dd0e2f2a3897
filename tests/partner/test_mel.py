import numpy as np
import pytest

from inkbeat.partner.mel import (
    FRAME_SAMPLES,
    RATE_HZ,
    MelSpectrogram,
    frame_of,
    loudness_db,
    mel_frames,
    normalised,
    spectral_flux,
)
from inkbeat.partner.model_file import shipped_model

NOISE = np.random.default_rng(0).normal(0, 0.1, RATE_HZ).astype(np.float32)


def test_blocks_of_any_length_give_the_same_frames():
    frames = MelSpectrogram(shipped_model().mel_filters)
    for block in np.split(NOISE, [0, 1, 700, 736, 9000]):
        frames.feed(block)
    assert frames.finish().shape == (RATE_HZ // FRAME_SAMPLES, 80)
    np.testing.assert_allclose(frames.finish(), mel_frames(NOISE), atol=1e-4)


def test_a_full_scale_tone_lands_in_its_band_within_10_db_of_zero():
    mel = mel_frames(np.sin(2 * np.pi * 1000 * np.arange(RATE_HZ) / RATE_HZ).astype(np.float32))
    low, tone, high = 2595 * np.log10(1 + np.array([27.5, 1000, 16_000]) / 700)
    assert mel.mean(axis=0).argmax() == pytest.approx(81 * (tone - low) / (high - low) - 1, abs=0.6)
    assert loudness_db(mel).mean() == pytest.approx(0, abs=10)


def test_the_listener_reads_the_same_at_any_volume():
    np.testing.assert_allclose(
        normalised(mel_frames(NOISE / 30)), normalised(mel_frames(NOISE)), atol=1e-3
    )


def test_an_attack_shows_within_a_frame_of_its_time():
    samples = NOISE / 100
    samples[RATE_HZ // 2 :] *= 100
    strongest = spectral_flux(normalised(mel_frames(samples))).argmax()
    assert strongest == pytest.approx(frame_of(np.array(500.0)), abs=1)
