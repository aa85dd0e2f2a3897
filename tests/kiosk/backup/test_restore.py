import os
import zipfile
from pathlib import Path

import pytest

from benchmarks.endurance.kills import broken_in, start_saver
from inkbeat.errors import InputError
from inkbeat.kiosk.backup.create import back_up
from inkbeat.kiosk.backup.restore import restore
from inkbeat.kiosk.backup.scratch import scratch_in
from inkbeat.kiosk.store import Store, database_file
from inkbeat.kiosk.store.database_file import is_intact
from inkbeat.kiosk.store.seen_files import add_seen_files, seen_files
from tests.kiosk.backup.conftest import FILES
from tests.kiosk.store.damage import pages_with, root_page, zero_page


def titles(folder):
    with Store(folder, strict=True) as store:
        return {work.title: work.state for work in store.works.each()}


def test_a_new_machine_gets_everything_but_caches_and_secrets(saved, tmp_path):
    new = tmp_path / "new"
    assert restore(saved, new, tmp_path / "etc.toml") == (1, 4, None, False, [])
    assert titles(new) == {"old": "fresh"}
    assert {name: (new / name).read_text() for name in FILES} == FILES
    assert "0.1" in (tmp_path / "etc.toml").read_text()
    assert not any(
        part in " ".join(zipfile.ZipFile(saved).namelist()) for part in ("cache", "secret")
    )


def test_restoring_loses_nothing_newer(saved, home):
    with Store(home) as store:
        store.works.set_state([store.works.page()[0].id], "hidden")
        store.works.add("painting", b"", title="new")
    (home / "records/keystone.json").write_text("2")
    restored = restore(saved, home, home / "config.toml")
    assert titles(home) == {"old": "hidden", "new": "fresh"}
    assert (home / "records/keystone.json").read_text() == "1"
    assert (restored.replaced / "records/keystone.json").read_text() == "2"


def test_a_power_cut_finds_either_the_old_file_or_the_restored_one(saved, tmp_path, monkeypatch):
    new, synced, replace = tmp_path / "new", set(), Path.replace
    (new / "records").mkdir(parents=True)
    (new / "records/keystone.json").write_text("2")

    def checked_replace(source, target):
        assert source.stat().st_ino in synced
        if target == new / "records/keystone.json":
            (kept,) = new.glob("before-restore-*/records/keystone.json")
            assert {path.stat().st_ino for path in (kept, *kept.parents[:3])} <= synced
        synced.difference_update(folder.stat().st_ino for folder in target.parents[:2])
        return replace(source, target)

    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(Path, "replace", checked_replace)
    restore(saved, new, new / "config.toml")
    assert {(new / name).stat().st_ino for name in ("", "records", "songs", "songs/a")} <= synced


def test_both_work_while_another_process_writes(home, tmp_path):
    with start_saver(home) as saver:
        try:
            before = [saver.stdout.readline().strip() for _ in range(3)]
            saved = back_up(home, home / "config.toml", tmp_path / "a.zip").path
            with Store(home) as store:
                store.database.write(("DELETE FROM works WHERE id = ?", before[:1]))
            assert restore(saved, home, home / "config.toml").works == 1
            assert saver.poll() is None
        finally:
            saver.kill()
        after = saver.stdout.read().split()
    restore(saved, tmp_path / "new", tmp_path / "new.toml")
    with Store(home) as live, Store(tmp_path / "new") as copy:
        assert broken_in(live, before + after) == broken_in(copy, before) == set()


@pytest.mark.parametrize("place", [0, 8192])
def test_restoring_mends_a_damaged_database_and_keeps_it(saved, home, place):
    with (home / "inkbeat.sqlite").open("r+b") as file:
        file.seek(place)
        file.write(b"\xff" * 8192)
    assert not is_intact(home / "inkbeat.sqlite")
    assert restore(saved, home, home / "config.toml").was_damaged
    assert titles(home) == {"old": "fresh"}
    assert len(list(home.glob("damaged-*.sqlite"))) == 1


@pytest.mark.parametrize("spoil", [lambda b: b[:-30], lambda b: b[:300] + bytes(50) + b[350:]])
def test_a_damaged_backup_changes_nothing(saved, tmp_path, spoil):
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        restore(saved, tmp_path / "new", tmp_path / "new" / "config.toml")
    assert list((tmp_path / "new").iterdir()) == []


def test_names_that_lead_elsewhere_are_ignored(saved, tmp_path):
    with zipfile.ZipFile(saved, "a") as archive:
        for name in ("../outside", f"{tmp_path}/outside", "console/secret"):
            archive.writestr(f"files/{name}", "x")
    assert restore(saved, tmp_path / "new", tmp_path / "new.toml").files == 4
    assert not (tmp_path / "outside").exists()


def test_works_newer_than_the_backup_outlast_a_damaged_index(saved, home):
    with Store(home) as store:
        for number in range(30):
            store.works.add("painting", b"ink", title=str(number))
    zero_page(home, root_page(home, "works_on_wall"))
    assert restore(saved, home, home / "config.toml").lost == []
    assert is_intact(home / "inkbeat.sqlite")
    assert len(titles(home)) == 31


def test_a_work_saved_during_a_repair_is_kept(saved, home, monkeypatch):
    zero_page(home, root_page(home, "scores_by_chart"))
    salvage = database_file.salvage

    def salvage_and_save(*arguments):
        salvage(*arguments)
        display.works.add("painting", b"ink", title="meanwhile")
        display.flush(0.2)

    monkeypatch.setattr(database_file, "salvage", salvage_and_save)
    with Store(home) as display:
        display.visits.add(0, 1, "canvas")
        display.flush()
        restore(saved, home, home / "config.toml")
    assert set(titles(home)) == {"old", "meanwhile"}


@pytest.mark.parametrize("page", [0, 1, -1], ids=["its row", "its middle", "its end"])
def test_damaged_content_comes_back_and_its_work_stays_hidden(home, tmp_path, page):
    with Store(home) as store:
        work = store.works.add("painting", data := b'{"a": "' + b"ink" * 5000 + b'"}')
    saved = back_up(home, home / "config.toml", tmp_path / "a.zip").path
    with Store(home) as store:
        store.works.set_state([work.id], "hidden")
    zero_page(home, pages_with(home, b"inkink")[page])
    assert restore(saved, home, home / "config.toml").works == 1
    with Store(home) as store:
        assert (store.works.data(work.id), store.works.get(work.id).state) == (data, "hidden")


@pytest.mark.parametrize("then", ["nothing", "the database is lost", "a new machine gets both"])
def test_what_staff_decided_after_the_backup_stands(home, tmp_path, then):
    with Store(home) as store:
        ids = [store.works.add("painting", b"ink", title=title).id for title in "abc"]
        store.drafts.save("canvas", b"half")
        for name in ("RUDE", "MINE", "ANN"):
            store.styles.save(name, b"style")
        store.flush()
        store.works.set_state(ids, "approved")
        backups = [back_up(home, home / "config.toml", tmp_path / "a.zip").path]
        store.drafts.discard("canvas")
        store.works.delete(ids[0])
        store.works.set_state(ids[1:2], "hidden")
        store.styles.delete("RUDE")
        store.styles.discard("MINE")
    if then == "the database is lost":
        (home / "inkbeat.sqlite").write_bytes(b"")
    if then == "a new machine gets both":
        backups += [back_up(home, home / "config.toml", tmp_path / "b.zip").path, *backups]
        home = tmp_path / "new"
    for saved in backups:
        restore(saved, home, home / "config.toml")
    assert titles(home) == {"b": "hidden", "c": "approved"}
    with Store(home) as store:
        assert store.styles.names() == ["ANN"]
        assert store.drafts.names() == (["canvas"] if len(backups) > 1 else [])


def test_a_stick_still_knows_the_songs_that_it_brought_after_the_backup(home, tmp_path):
    add_seen_files(home, {"before"})
    saved = back_up(home, home / "config.toml", tmp_path / "a.zip").path
    add_seen_files(tmp_path / "new", {"after"})
    restore(saved, tmp_path / "new", tmp_path / "new.toml")
    assert seen_files(tmp_path / "new") == {"before", "after"}


def test_what_a_killed_restore_left_is_removed_but_not_a_running_ones(saved, home):
    left = [home / ".restoring-old" / "files", home / ".inkbeat-scratch-killed" / "files"]
    with scratch_in(home) as running:
        for folder in left:
            folder.mkdir(parents=True)
        restore(saved, home, home / "config.toml")
        assert [folder.parent.exists() for folder in (*left, running)] == [False, False, True]


@pytest.mark.parametrize("damage", [bytes(512), b"\xff\x01" * 256], ids=["zeros", "noise"])
def test_a_bad_sector_that_sqlite_does_not_notice_is_named_and_mended(home, tmp_path, damage):
    with Store(home) as store:
        work = store.works.add("painting", data := b'{"a": [' + b"123," * 5000 + b"0]}")
    saved = back_up(home, home / "config.toml", tmp_path / "a.zip").path
    with (home / "inkbeat.sqlite").open("r+b") as file:
        file.seek(pages_with(home, b"123,123,")[-2] * 4096 - 2048)
        file.write(damage)
    later = back_up(home, home / "config.toml", saved, force=True)
    assert (later.path != saved, work.id in later.losses[0]) == (True, True)
    assert restore(saved, home, home / "config.toml").works == 1
    with Store(home) as store:
        assert store.works.data(work.id) == data


def test_a_lost_chart_comes_back_with_the_draft_that_opens_it_in_the_editor(home, tmp_path):
    with Store(home) as store:
        work = store.works.add("chart", b"notes")
        store.drafts.save(f"editor/{work.id}", b"history")
        store.drafts.save("canvas", b"half")
    saved = back_up(home, home / "config.toml", tmp_path / "a.zip").path
    (home / "inkbeat.sqlite").write_bytes(b"")
    with Store(home) as store:
        store.works.add("painting", b"made since")
    restore(saved, home, home / "config.toml")
    with Store(home) as store:
        assert store.drafts.names() == [f"editor/{work.id}"]


def test_damage_that_a_read_meets_is_reported_until_it_is_mended(home, saved):
    zero_page(home, pages_with(home, b"oldold")[2])
    with Store(home) as store:
        (work,) = store.works.each()
        assert store.works.data(work.id) is None
        assert store.works.counts()["fresh"] == 1
        assert "Restore the latest backup" in store.problems.current()["the database"]
        restore(saved, home, home / "config.toml")
        assert (store.works.counts()["fresh"], store.problems.current()) == (1, {})


@pytest.mark.parametrize("is_database_lost", [False, True])
def test_struck_out_initials_stay_away(home, tmp_path, is_database_lost):
    with Store(home) as store:
        for points, initials in enumerate(("ANN", "BAD")):
            score = store.scores.add("s", "oni", points=points, accuracy=1, combo=1, replay=b"")
            store.scores.sign(score.id, initials)
        store.flush()
        saved = back_up(home, home / "config.toml", tmp_path / "stick").path
        store.scores.strike_out("BAD")
    if is_database_lost:
        (home / database_file.FILE_NAME).unlink()
    restore(saved, home, home / "config.toml")
    with Store(home) as store:
        assert [score.initials for score in store.scores.best_ever("s", "oni")] == ["", "ANN"]
