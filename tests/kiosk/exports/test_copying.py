import shutil
from collections import Counter

import pytest
from typer.testing import CliRunner

from inkbeat.chart.formats import read_charts
from inkbeat.commands import build_app
from inkbeat.errors import InputError
from inkbeat.kiosk.exports.copying import copy_works, month_folder
from inkbeat.kiosk.exports.downloads import file_name
from inkbeat.kiosk.exports.workers import MIN_WORKS
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.disk_quota import RESERVE_BYTES
from inkbeat.kiosk.store import Store
from tests.kiosk.store.damage import pages_with, root_page, zero_page


def test_works_are_copied_once_past_a_broken_one_and_without_the_hidden(
    store, home, tmp_path, painting_bytes, chart_bytes
):
    hidden = store.works.add("painting", painting_bytes)
    store.works.add("painting", painting_bytes)
    store.works.add("chart", chart_bytes, title="../../CON: 夜?" * 30)
    store.works.add("painting", b"rubbish")
    store.works.add("chart", b"\xff rubbish")
    store.flush()
    store.works.set_state([hidden.id], "hidden")
    stick = tmp_path / "stick"
    results = sorted(each.result for each in copy_works(home, stick))
    assert results == ["copied", "failed", "failed", "without music"]
    assert sorted(path.suffix for path in stick.glob("*/*")) == [".osz", ".png", ".svg"]
    assert read_charts(next(stick.glob("*/*.osz"))).title == "夜祭 Night"
    assert [each.result for each in copy_works(home, stick)].count("already there") == 1


@pytest.mark.parametrize("place", ["painting", "index"])
def test_a_bad_page_stops_nothing_and_what_is_lost_is_named(home, tmp_path, chart_bytes, place):
    with Store(home) as store:
        store.works.add("chart", chart_bytes)
        bad = store.works.add("painting", b"bad" * 9000)
        store.works.add("chart", chart_bytes)
    zero_page(
        home,
        pages_with(home, b"badbad")[2] if place == "painting" else root_page(home, "works_by_time"),
    )
    ran = CliRunner().invoke(build_app(), ["works", "copy", str(tmp_path / "stick")])
    assert (ran.exit_code, bad.id in ran.stderr) == (1, True)
    assert "2 without music, 1 failed" in ran.stdout
    assert [path.suffix for path in tmp_path.glob("stick/*/*")] == [".osz", ".osz"]


def test_a_chart_without_its_song_says_why_and_is_copied_whole_once_that_is_back(
    store, song, home, tmp_path, chart_bytes
):
    store.works.add("chart", chart_bytes, song_id=song.id)
    store.flush()
    shutil.copytree(song.folder, tmp_path / "song")
    Library(home).remove(song.id)
    for _ in range(2):
        (copied,) = copy_works(home, tmp_path / "stick")
        assert (copied.result, "its song was removed" in copied.cause) == ("without music", True)
    assert next(tmp_path.glob("stick/*/*")).name.endswith(" (no music).osz")
    shutil.copytree(tmp_path / "song", song.folder)
    assert [each.result for each in copy_works(home, tmp_path / "stick")] == ["copied"]


def test_a_copy_to_the_data_disk_leaves_the_space_kept_for_works(store, home, monkeypatch):
    store.works.add("painting", b"")
    store.flush()
    usage = shutil.disk_usage(home)._replace(free=RESERVE_BYTES - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(InputError, match="another disk"):
        list(copy_works(home, home.with_name("copies")))


def test_progress_counts_only_new_works_and_many_go_to_worker_processes(
    store, home, tmp_path, chart_bytes
):
    old = store.works.add("chart", chart_bytes)
    store.works.add("painting", b"rubbish")
    for _ in range(MIN_WORKS - 1):
        store.works.add("chart", chart_bytes)
    store.flush()
    (folder := month_folder(tmp_path / "stick", old)).mkdir(parents=True)
    (folder / file_name(old, "osu")).touch()
    shares = []
    copied = copy_works(home, tmp_path / "stick", on_progress=lambda _, share: shares.append(share))
    results = Counter(each.result for each in copied)
    assert results == {"already there": 1, "without music": MIN_WORKS - 1, "failed": 1}
    assert shares == [None, *(done / MIN_WORKS for done in range(MIN_WORKS))]
