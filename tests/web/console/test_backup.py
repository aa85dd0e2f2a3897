import shutil

from inkbeat.kiosk.backup.restore import restore
from inkbeat.kiosk.library.disk_quota import RESERVE_BYTES
from inkbeat.web.console import backup


def test_a_downloaded_backup_restores_and_leaves_no_file(staff, services, home, tmp_path):
    services.store.works.add("painting", b"{}")
    services.store.flush()
    with staff.post("/backup") as answer:
        assert answer.content_length == (tmp_path / "b.zip").write_bytes(answer.data)
    assert not list(home.rglob("inkbeat-backup-*"))
    assert restore(tmp_path / "b.zip", tmp_path / "new", tmp_path / "new.toml").works == 1


def test_health_shows_the_progress_and_a_second_backup_is_refused(staff, monkeypatch):
    seen, back_up = [], backup.back_up

    def interrupted(*arguments, on_progress):
        on_progress("Saving", 0.4)
        seen.extend([staff.get("/today/health").text, staff.post("/backup").status_code])
        return back_up(*arguments)

    monkeypatch.setattr(backup, "back_up", interrupted)
    staff.post("/backup").close()
    assert ("Saving: 40%" in seen[0], seen[1]) == (True, 409)
    assert "Saving" not in staff.get("/today/health").text


def test_a_backup_leaves_the_space_kept_for_works(staff, home, monkeypatch):
    usage = shutil.disk_usage(home)._replace(free=RESERVE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "Use a USB stick" in staff.post("/backup").text


def test_what_a_killed_backup_left_does_not_block_the_next(staff, home, monkeypatch):
    left = home / ".inkbeat-scratch-killed"
    left.mkdir()
    usage = shutil.disk_usage(home)
    full, roomy = usage._replace(free=RESERVE_BYTES), usage._replace(free=2 * RESERVE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full if left.exists() else roomy)
    with staff.post("/backup") as answer:
        assert answer.status_code == 200
