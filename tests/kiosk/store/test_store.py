import threading
from datetime import date

from benchmarks.endurance.kills import kill_while_saving
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.settings import WorksSettings

DEFAULTS = WorksSettings()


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
        assert each.works.wall(DEFAULTS) == [work]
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


def test_kills_while_saving_lose_nothing(home):
    finished, faults = kill_while_saving(home, 3)
    assert finished >= 3
    assert faults == set()
