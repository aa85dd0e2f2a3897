import zipfile

import pytest

from benchmarks.endurance.kills import broken_in, start_saver
from inkbeat.errors import InputError
from inkbeat.kiosk.backup.create import back_up
from inkbeat.kiosk.backup.restore import restore
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import is_intact
from tests.kiosk.backup.conftest import FILES


def titles(folder):
    with Store(folder, strict=True) as store:
        return {work.title: work.state for work in store.works.each()}


def test_a_new_machine_gets_everything_but_caches_and_secrets(saved, tmp_path):
    new = tmp_path / "new"
    assert restore(saved, new, tmp_path / "etc.toml") == (1, 4, None)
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


def test_both_work_while_another_process_writes(home, tmp_path):
    with start_saver(home) as saver:
        try:
            before = [saver.stdout.readline().strip() for _ in range(3)]
            saved = back_up(home, home / "config.toml", tmp_path / "a.zip")
            with Store(home) as store:
                store.works.delete(before[0])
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
    assert restore(saved, home, home / "config.toml").works == 1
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
