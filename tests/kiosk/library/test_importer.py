import shutil
import subprocess
import sys
from functools import partial

import pytest

from inkbeat.audio.songs import SONGS
from inkbeat.chart.levels import Level
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Library, analysis, disk_quota, importer
from inkbeat.kiosk.library.builtin import built_in_ids, ensure_built_in
from inkbeat.kiosk.library.supervisor import LibrarySupervisor
from inkbeat.logs import recent_logs


def test_a_built_in_song_has_its_scores_timing_and_stays_removed(home):
    library = Library(home)
    (song,) = ensure_built_in(library)
    assert (song.title, song.free_to_share) == (SONGS[0].title, True)
    assert song.timing == Timing.steady(SONGS[0].bpm, SONGS[0].downbeat_ms)
    assert song.booth_cut.end_ms - song.booth_cut.start_ms == pytest.approx(60_000, abs=8000)
    assert all(chart.notes for chart in song.charts())
    library.remove(song.id)
    assert song.id not in built_in_ids(library)


def test_a_correction_reaches_the_charts_when_the_song_is_renewed(library, song):
    library.set_timing(song.id, Timing.steady(100, 50))
    library.shift_downbeat(song.id, 1)
    assert library.find(song.id).timing == song.timing
    assert importer.keep(library)
    song = library.find(song.id)
    assert next(song.timing.bar_lines(0, 3000)) == pytest.approx(650)
    assert song.chart(Level.HARD).timing == song.timing


def test_a_new_model_and_a_lost_cache_keep_what_staff_gave(
    library, add, song, write_song, write_tja, tmp_path, monkeypatch
):
    library.set_timing(song.id, Timing.steady(100, 50))
    library.mark_free_to_share(song.id)
    write_song(tmp_path / "song.wav", seed=1)
    add(write_tja(tmp_path / "song.tja"))
    imported = library.songs()[0].chart(Level.ONI)
    shutil.rmtree(library.cache)
    assert library.songs() == []
    for module in (analysis, importer):
        monkeypatch.setattr(module, "analysis_version", lambda: "newer")
    assert importer.keep(library)
    charted, corrected = library.songs()
    assert charted.is_current("newer") and corrected.is_current("newer")
    assert charted.chart(Level.ONI) == imported
    assert (corrected.timing, corrected.free_to_share) == (Timing.steady(100, 50), True)
    with pytest.raises(InputError, match="imported chart"):
        library.shift_downbeat(charted.id, 1)


def test_a_song_that_lost_its_audio_is_mended_by_adding_it_again(library, add, song, tmp_path):
    song.audio.unlink()
    song.playback.unlink()
    assert not importer.keep(library)
    add(tmp_path / "stick" / "song.wav")
    assert library.songs() == [song]


def test_songs_that_do_not_fit_wait_in_the_inbox_until_they_do(library, write_song, monkeypatch):
    monkeypatch.setattr(importer, "empty_inbox", partial(importer.empty_inbox, settle_s=0))
    for seed, name in enumerate("ab"):
        write_song(library.inbox / f"{name}.wav", seed=seed)
    with monkeypatch.context() as one_fits:
        one_fits.setattr(disk_quota, "_spare_bytes", lambda _: 0 if library.songs() else 10**9)
        assert not importer.keep(library)
    assert [path.name for path in library.inbox.iterdir()] == ["b.wav"]
    assert library.no_room_mark.exists()
    assert importer.keep(library)
    assert (len(library.songs()), library.no_room_mark.exists()) == (2, False)


def test_the_child_takes_a_song_from_the_inbox_and_tells_the_display_and_the_log(
    library, write_song, until
):
    write_song(library.inbox / "new.wav")
    supervisor = LibrarySupervisor(library)
    try:
        assert (supervisor.songs, supervisor.poll()) == ([], False)
        until(supervisor.poll, 240)
        until(lambda: "Song added: new" in str(recent_logs(library.data_folder)))
        assert [song.title for song in supervisor.songs] == ["new"]
    finally:
        supervisor.close()


def test_the_display_imports_nothing_heavy():
    code = "import sys, inkbeat.kiosk.library.supervisor; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"librosa", "scipy", "av", "onnxruntime"} & set(modules)
