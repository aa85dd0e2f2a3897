import random

from inkbeat.activities.jam.draft import JamDraft
from inkbeat.activities.jam.opening import transcribe_opening
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.levels import Level


def test_a_few_strikes_that_miss_the_beat_do_not_raise_the_level(song):
    rng, start_ms = random.Random(0), song.booth_cut.start_ms
    draft = JamDraft(song_id=song.id, level=Level.NORMAL, delta=1024, reached_ms=start_ms)
    opening = draft.opening(song)
    draft.strikes = sorted(Strike(rng.uniform(*opening), False) for _ in range(50))
    assert transcribe_opening(draft, song).chart.level is Level.NORMAL
