import pytest

from inkbeat.audio.songs.notation import Backing, Drums, Melody, harmony


def test_a_held_backing_note_follows_a_change_of_chord():
    steps = Backing(None, "C2", "r---------------").steps(harmony("C,G"))
    assert [(step.step, step.pitch, step.steps) for step in steps] == [(0, 36, 8), (8, 43, 8)]


@pytest.mark.parametrize("track", [Melody(None, "C4:4 D4:4 | E4:16"), Drums(None, "X..")])
def test_a_bar_of_the_wrong_length_is_refused(track):
    with pytest.raises(ValueError, match="does not fit"):
        list(track.steps(harmony("C C")))
