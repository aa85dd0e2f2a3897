import pytest

from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.similarity import style_similarity
from inkbeat.chart.timing import Timing

TIMING = Timing.steady(120)


def notes(pattern, from_ms=0):
    """Each letter is half a beat."""
    kinds = {"d": Kind.DON, "k": Kind.KAT}
    return [Note(from_ms + 250 * n, kinds[it]) for n, it in enumerate(pattern) if it in kinds]


def test_the_same_pattern_later_and_longer_is_wholly_alike():
    assert style_similarity(notes("ddk.d"), notes("ddk." * 8 + "d", 8000), TIMING) == 1


@pytest.mark.parametrize(
    "other",
    ["k.k.k.", ".d.d.d", "d...d...d", "d", ""],
    ids=["colour", "place", "gap", "one", "none"],
)
def test_notes_are_alike_only_in_colour_place_and_gap_together(other):
    assert style_similarity(notes("d.d.d."), notes(other), TIMING) == 0


def test_it_is_the_share_that_both_have():
    assert style_similarity(notes("d.d.d.d.d"), notes("d.k.k.k.k"), TIMING) == 0.25


def test_another_key_gives_other_bins():
    def colour(note, following, timing):
        return note.kind

    assert style_similarity(notes("d.d.d."), notes(".dd...d"), TIMING, colour) == 1
