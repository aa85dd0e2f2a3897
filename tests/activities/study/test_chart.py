from types import SimpleNamespace

import pytest

from inkbeat.activities.study.chart import plan
from inkbeat.errors import InputError
from inkbeat.partner.settings import ChartStudySettings

SONGS = [SimpleNamespace(id=title.lower(), title=title) for title in ("One", "Two", "Three")]


@pytest.mark.parametrize("first", [1, 2, 7])
def test_any_four_participants_in_a_row_meet_all_four_orders(first):
    trials = [plan(number, ChartStudySettings(), SONGS) for number in range(first, first + 4)]
    assert {(trial.song_ids, trial.strategies) for trial in trials} == {
        (songs, strategies)
        for songs in (("one", "two"), ("two", "one"))
        for strategies in (("threshold", "naive"), ("naive", "threshold"))
    }


def test_a_song_is_found_by_its_title_as_staff_type_it():
    assert plan(1, ChartStudySettings(songs=("", " one")), SONGS).song_ids == ("two", "one")


def test_one_song_is_too_few():
    with pytest.raises(InputError, match="two different songs"):
        plan(1, ChartStudySettings(), SONGS[:1])
