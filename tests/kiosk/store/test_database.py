import time

from inkbeat.kiosk.health.summary import storage_problems
from inkbeat.kiosk.store import Store


def test_every_commit_is_synced(store):
    assert store.database.read("PRAGMA synchronous") == [(2,)]


def test_a_database_that_cannot_be_opened_is_kept_and_reported(home):
    home.mkdir()
    (home / "inkbeat.sqlite").write_bytes(b"rubbish" * 999)
    with Store(home) as store:
        store.visits.add(time.time(), 3, "canvas")
        assert store.flush()
    assert next(home.glob("damaged-*.sqlite")).read_bytes() == b"rubbish" * 999
    assert "Restore a backup" in storage_problems(home)["damaged database"]
