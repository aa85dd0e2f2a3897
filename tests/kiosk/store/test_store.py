import sqlite3
import threading
import time
from contextlib import closing
from datetime import date, datetime

import pytest

from benchmarks.endurance.kills import kill_while_saving
from inkbeat.errors import InputError
from inkbeat.kiosk.health.summary import storage_problems
from inkbeat.kiosk.store import Store, schema
from inkbeat.kiosk.store.settings import WorksSettings

RULES = WorksSettings()


def test_writes_show_before_they_reach_the_disk_and_after_a_restart(store, home):
    slow_disk = threading.Event()
    store.save_queue.put("elsewhere", None, slow_disk.wait)
    work = store.works.add("painting", b"ink", title="'); DROP TABLE works; --")
    store.drafts.save("a", b"1")
    store.drafts.save("gone", b"2")
    store.drafts.save("a", b"3")
    store.drafts.discard("gone")
    store.styles.save("a", b"style")
    score = store.scores.add("song", "oni", points=9, accuracy=0.5, combo=3, replay=b"hits")
    store.study.add("canvas", 4, {"move": "up"})

    def check(each):
        assert each.works.get(work.id) == work
        assert each.works.data(work.id) == b"ink"
        assert each.works.wall(RULES) == [work]
        assert each.drafts.names() == ["a"]
        assert (each.drafts.load("a").data, each.drafts.load("gone")) == (b"3", None)
        assert each.styles.load("a").data == b"style"
        day = date.fromtimestamp(score.played_s)
        assert each.scores.best_of_day("song", "oni", day=day) == [score]
        assert each.scores.replay(score.id) == b"hits"
        assert each.study.next_participant("canvas") == 5

    check(store)
    slow_disk.set()
    assert store.close()
    with Store(home) as again:
        check(again)
        assert [row.fields for row in again.study.rows("canvas", 4)] == [{"move": "up"}]
        assert again.study.rows("canvas", 5) == []


def test_a_painting_is_shown_for_minutes_unless_approved_and_never_when_hidden(store):
    fresh, approved, hidden = (
        store.works.add("painting", b"", made_s=s) for s in (3e3, 2999, 2998)
    )
    store.works.add("chart", b"", made_s=3000)
    store.flush()
    store.works.set_state([approved.id], "approved")
    store.works.set_state([hidden.id], "hidden")

    def wall(now_s, rules=RULES):
        return [work.id for work in store.works.wall(rules, now_s=now_s)]

    assert wall(3060) == [fresh.id, approved.id]
    assert wall(3301) == [approved.id]
    assert wall(100) == [approved.id], "the clock was set back"
    assert wall(9999, WorksSettings(needs_approval=False)) == [fresh.id, approved.id]


def test_works_expire_only_with_a_retention_period(store):
    old, new = store.works.add("painting", b"a", made_s=1), store.works.add("painting", b"b")
    store.works.expire(RULES)
    store.flush()
    assert list(store.works.each()) == [new, old]
    store.works.expire(WorksSettings(keep_days=30))
    store.flush()
    assert list(store.works.each()) == [new]
    assert store.works.data(old.id) is None


def test_pages_miss_no_work_even_at_equal_times(store):
    works = {store.works.add("painting", b"", made_s=n // 3) for n in range(8)}
    store.flush()
    first = store.works.page(limit=4)
    assert sorted(first + store.works.page(after=first[-1])) == sorted(works)


def test_the_days_best_is_for_one_day_song_and_level(store):
    noon_s = datetime(2030, 5, 5, 12).timestamp()
    rounds = [("a", "oni", 5, 0), ("a", "oni", 7, 1), ("a", "oni", 99, -86400)]
    for song, level, points, later_s in [*rounds, ("a", "easy", 98, 0), ("b", "oni", 97, 0)]:
        played = {"accuracy": 1, "combo": 1, "replay": b"", "played_s": noon_s + later_s}
        store.scores.add(song, level, points=points, **played)
    store.flush()
    assert [s.points for s in store.scores.best_of_day("a", "oni", day=date(2030, 5, 5))] == [7, 5]


def test_every_commit_is_synced(store):
    assert store.database.read("PRAGMA synchronous") == [(2,)]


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


def test_a_database_that_cannot_be_opened_is_kept_and_reported(home):
    home.mkdir()
    (home / "inkbeat.sqlite").write_bytes(b"rubbish" * 999)
    with Store(home) as store:
        store.visits.add(time.time(), 3, "canvas")
        assert store.flush()
    assert next(home.glob("damaged-*.sqlite")).read_bytes() == b"rubbish" * 999
    assert "Restore a backup" in storage_problems(home)["damaged database"]


def test_kills_while_saving_lose_nothing(home):
    finished, faults = kill_while_saving(home, 3)
    assert finished >= 3
    assert faults == set()
