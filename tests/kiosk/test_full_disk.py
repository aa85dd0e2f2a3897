import os
import resource
import subprocess
from contextlib import contextmanager, suppress

import pytest

from inkbeat.kiosk import writer
from inkbeat.kiosk.addresses import console_secret
from inkbeat.kiosk.backup import back_up
from inkbeat.kiosk.console import console_app
from inkbeat.kiosk.settings import VisitSettings
from inkbeat.kiosk.status import Status
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.database import is_sound
from inkbeat.kiosk.upkeep import Upkeep
from inkbeat.kiosk.web.service import Service


@pytest.fixture
def small_disk(home):
    """Make the data folder a 2 MB disk, and say whether that was allowed."""
    home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", home]
    mounted = subprocess.run(mount, capture_output=True).returncode == 0
    yield mounted
    if mounted:
        subprocess.run(["umount", "--lazy", home], check=True)


@contextmanager
def full(folder, mounted):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    filler = folder / ".filler"
    with suppress(OSError):
        filler.write_bytes(bytes(3_000_000 * mounted))
    if not mounted:
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        filler.unlink()


@pytest.mark.parametrize("real_disk", [True, False])
def test_it_goes_on_says_so_and_saves_when_there_is_room(
    home, small_disk, real_disk, until, monkeypatch
):
    monkeypatch.setattr(writer, "RETRY_S", 0.05)
    picture = os.urandom(80_000)
    with Upkeep(home, home / "config.toml") as upkeep:
        store = upkeep.store
        store.drafts.save("painting", b"draft")
        assert store.flush()
        with full(home, small_disk and real_disk):
            work = store.works.add("painting", picture)
            store.drafts.discard("painting")
            upkeep.records.get("taste", VisitSettings).save(VisitSettings(mode="chart"))
            upkeep.tick(Status)
            assert not store.flush()
            assert "Cannot save works" in upkeep.problems.current()["saving works and visits"]
            assert upkeep.store.works.wall(upkeep.config.works) == [work]
            assert store.database.read("SELECT data FROM drafts") == [(b"draft",)]
        until(lambda: not upkeep.problems.current())
    with Upkeep(home, home / "config.toml") as upkeep:
        assert upkeep.store.works.data(work.id) == picture
        assert upkeep.records.get("taste", VisitSettings).value.mode == "chart"
    assert is_sound(home / "inkbeat.sqlite")


def test_everything_starts_on_a_disk_that_is_full_already(home, small_disk, tmp_path):
    if not small_disk:
        pytest.skip("mounting a small disk is not allowed")
    with Store(home) as store:
        work = store.works.add("painting", b"ink")
    headers = {"Authorization": f"Bearer {console_secret(home)}"}
    with full(home, True), Upkeep(home, home / "config.toml") as upkeep:
        upkeep.tick(Status)
        assert upkeep.store.works.wall(upkeep.config.works) == [work]
        with Service(home, home / "config.toml") as service:
            client = console_app(service).test_client()
            assert "The disk is full" in client.get("/", headers=headers).text
        assert back_up(home, home / "config.toml", tmp_path / "stick").exists()
