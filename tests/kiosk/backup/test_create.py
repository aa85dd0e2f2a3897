import os
import zipfile

import pytest
from typer.testing import CliRunner

from inkbeat.commands import build_app
from inkbeat.errors import InputError
from inkbeat.kiosk.backup.create import back_up
from inkbeat.kiosk.backup.restore import restore
from inkbeat.kiosk.store import Store
from tests.kiosk.store.damage import pages_with, zero_page


def test_an_existing_backup_is_replaced_only_when_forced(saved, home):
    with pytest.raises(InputError, match="--force"):
        back_up(home, home / "config.toml", saved)
    assert back_up(home, home / "config.toml", saved, force=True).path == saved


def test_a_file_name_from_an_old_windows_stick_does_not_stop_backups(saved, home, tmp_path):
    (home / "inbox").mkdir()
    (home / "inbox" / os.fsdecode(b"caf\xe9.mp3")).write_text("song")
    again = back_up(home, home / "config.toml", tmp_path / "again.zip").path
    restore(again, tmp_path / "new", tmp_path / "new.toml")
    assert [path.read_text() for path in tmp_path.glob("new/inbox/*.mp3")] == ["song"]


def test_backups_kept_in_the_data_folder_do_not_hold_each_other(saved, home):
    (home / "backups").mkdir()
    saved.rename(home / "backups" / "inkbeat-backup-2030.zip")
    again = back_up(home, home / "config.toml", home / "backups").path
    assert not [name for name in zipfile.ZipFile(again).namelist() if name.endswith(".zip")]


@pytest.mark.parametrize("broken", ["volume = loud", ""])
def test_the_last_good_settings_are_saved_while_the_file_is_broken(saved, home, tmp_path, broken):
    (home / "config.toml").rename(home / "config.good.toml")
    (home / "config.toml").write_text(broken)
    again = back_up(home, home / "config.toml", tmp_path / "again.zip").path
    restore(again, tmp_path / "new", tmp_path / "new.toml")
    assert "volume = 0.1" in (tmp_path / "new.toml").read_text()


@pytest.mark.parametrize("page", [0, 1, -1], ids=["its row", "its middle", "its end"])
def test_a_bad_page_in_one_painting_loses_only_that_one_and_names_it(saved, home, tmp_path, page):
    with Store(home) as store:
        bad = store.works.add("painting", b'{"a": "' + b"bad" * 5000 + b'"}')
        store.works.add("painting", b"new" * 900, title="new")
    zero_page(home, pages_with(home, b"badbad")[page])
    ran = CliRunner().invoke(build_app(), ["backup", str(tmp_path / "b.zip")])
    assert (ran.exit_code, ran.output.count("Lost: "), bad.id in ran.output) == (1, 1, True)
    restored = restore(tmp_path / "b.zip", tmp_path / "new", tmp_path / "new.toml")
    assert restored.lost == [bad]
    with Store(tmp_path / "new") as store:
        assert all(store.works.data(work.id) for work in store.works.each() if work != bad)


def test_an_emptied_database_is_reported_and_replaces_no_backup(saved, home):
    before = saved.read_bytes()
    (home / "inkbeat.sqlite").write_bytes(b"")
    for _ in ("before", "and after the display has set it aside"):
        path, losses = back_up(home, home / "config.toml", saved, force=True)
        assert "Keep your earlier backups" in losses[-1]
        assert "files/words.toml" in zipfile.ZipFile(path).namelist()
        Store(home).close()
    assert saved.read_bytes() == before


def test_the_commands_show_their_progress(saved, tmp_path):
    run = CliRunner().invoke
    assert "Saving the backup" in run(build_app(), ["backup", str(tmp_path / "b.zip")]).stderr
    assert "Restoring works" in run(build_app(), ["restore", str(saved)]).stderr
