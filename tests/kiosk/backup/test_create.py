import os
import zipfile

import pytest

from inkbeat.errors import InputError
from inkbeat.kiosk.backup.create import back_up
from inkbeat.kiosk.backup.restore import restore


def test_an_existing_backup_is_replaced_only_when_forced(saved, home):
    with pytest.raises(InputError, match="--force"):
        back_up(home, home / "config.toml", saved)
    assert back_up(home, home / "config.toml", saved, force=True) == saved


def test_a_file_name_from_an_old_windows_stick_does_not_stop_backups(saved, home, tmp_path):
    (home / "inbox").mkdir()
    (home / "inbox" / os.fsdecode(b"caf\xe9.mp3")).write_text("song")
    again = back_up(home, home / "config.toml", tmp_path / "again.zip")
    restore(again, tmp_path / "new", tmp_path / "new.toml")
    assert [path.read_text() for path in tmp_path.glob("new/inbox/*.mp3")] == ["song"]


def test_backups_kept_in_the_data_folder_do_not_hold_each_other(saved, home):
    (home / "backups").mkdir()
    saved.rename(home / "backups" / "inkbeat-backup-2030.zip")
    again = back_up(home, home / "config.toml", home / "backups")
    assert not [name for name in zipfile.ZipFile(again).namelist() if name.endswith(".zip")]


@pytest.mark.parametrize("broken", ["volume = loud", ""])
def test_the_last_good_settings_are_saved_while_the_file_is_broken(saved, home, tmp_path, broken):
    (home / "config.toml").rename(home / "config.good.toml")
    (home / "config.toml").write_text(broken)
    again = back_up(home, home / "config.toml", tmp_path / "again.zip")
    restore(again, tmp_path / "new", tmp_path / "new.toml")
    assert "volume = 0.1" in (tmp_path / "new.toml").read_text()
