import sqlite3
from contextlib import closing

import pytest

from inkbeat.errors import InputError
from inkbeat.kiosk.store import Store, schema


def test_a_later_release_migrates_and_an_earlier_one_leaves_the_data_alone(home, monkeypatch):
    with Store(home) as store:
        work = store.works.add("painting", b"ink")
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE more (x)",)])
        with Store(home, strict=True) as store:
            assert (store.works.get(work.id), store.database.read("SELECT x FROM more")) == (
                work,
                [],
            )
    with pytest.raises(InputError, match="later release"):
        Store(home, strict=True)
    with Store(home) as store:
        assert "later release" in store.problems.current()["the database"]
    with closing(sqlite3.connect(home / "inkbeat.sqlite")) as raw:
        assert raw.execute("SELECT count(*) FROM works").fetchone() == (1,)
