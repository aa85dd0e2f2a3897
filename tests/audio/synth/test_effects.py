import numpy as np
import pytest

from inkbeat.audio.sounds import INK_NOTES, Sound
from inkbeat.audio.synth import voices
from inkbeat.audio.synth.effects import make_sounds

SOUNDS = make_sounds()


def strongest_hz(wave):
    return np.abs(np.fft.rfft(wave, 96_000)).argmax() / 2


@pytest.mark.parametrize("name", list(Sound))
def test_a_sound_starts_at_once_and_has_no_click_at_either_end(name):
    gain = np.abs(SOUNDS[name]).max(axis=1)
    assert 0.05 < gain.max() < 0.8 and len(gain) < 2 * 48_000
    assert gain[0] < 1e-3 and gain[-1] < 1e-3
    assert np.argmax(gain > 0.1 * gain.max()) < 3 * 48


def test_don_is_low_kat_is_high_and_big_ones_are_bigger():
    assert strongest_hz(SOUNDS["don"][:, 0]) < 200 < 800 < strongest_hz(SOUNDS["kat"][:, 0])
    for name in ("don", "kat"):
        assert np.sum(SOUNDS[f"big_{name}"] ** 2) > 1.5 * np.sum(SOUNDS[name] ** 2)


def test_the_inks_rise_through_one_pentatonic_scale():
    pitches = [round(12 * np.log2(strongest_hz(SOUNDS[ink][:, 0]) / 440)) for ink in INK_NOTES]
    assert pitches == sorted(set(pitches))
    assert {pitch % 12 for pitch in pitches} == {0, 2, 5, 7, 9}


@pytest.mark.parametrize(
    "name", ["marimba", "bell", "koto", "flute", "lead", "pluck", "pad", "round_bass", "synth_bass"]
)
def test_a_voice_is_in_tune(name):
    assert strongest_hz(getattr(voices, name)(330, 0.8)) == pytest.approx(330, rel=0.005)
