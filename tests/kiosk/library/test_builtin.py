import pytest

from inkbeat.audio.songs import SONGS
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.builtin import built_in_ids, ensure_built_in


def test_a_built_in_song_has_its_arrangements_timing_and_stays_removed(home):
    library = Library(home)
    (song,) = ensure_built_in(library)
    assert (song.title, song.free_to_share) == (SONGS[0].title, True)
    assert song.timing == Timing.steady(SONGS[0].bpm, SONGS[0].downbeat_ms)
    assert song.booth_cut.end_ms - song.booth_cut.start_ms == pytest.approx(60_000, abs=8000)
    assert all(chart.notes for chart in song.charts())
    library.remove(song.id)
    assert song.id not in built_in_ids(library)
