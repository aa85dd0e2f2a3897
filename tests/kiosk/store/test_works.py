from inkbeat.kiosk.store.settings import WorksSettings

DEFAULTS = WorksSettings()


def test_a_painting_is_shown_for_minutes_unless_approved_and_never_when_hidden(store):
    fresh, approved, hidden = (
        store.works.add("painting", b"", made_s=s) for s in (3e3, 2999, 2998)
    )
    store.works.add("chart", b"", made_s=3000)
    store.flush()
    store.works.set_state([approved.id], "approved")
    store.works.set_state([hidden.id], "hidden")

    def wall(now_s, rules=DEFAULTS):
        return [work.id for work in store.works.wall(rules, now_s=now_s)]

    assert wall(3060) == [fresh.id, approved.id]
    assert wall(3301) == [approved.id]
    assert wall(100) == [approved.id], "the clock was set back"
    assert wall(9999, WorksSettings(needs_approval=False)) == [fresh.id, approved.id]


def test_works_expire_only_with_a_retention_period(store):
    old, new = store.works.add("painting", b"a", made_s=1), store.works.add("painting", b"b")
    store.works.expire(DEFAULTS)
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
