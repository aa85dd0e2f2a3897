import pytest

from inkbeat.kiosk.config.settings import VisitSettings
from inkbeat.kiosk.store.records import Record

VALUE = VisitSettings(mode="chart")


@pytest.fixture
def reopen(home, store):
    def opened():
        store.flush()
        return Record(home, "latency-offsets", VisitSettings, store.save_queue, store.problems)

    return opened


def test_a_value_lasts_until_it_is_reset(reopen, store):
    assert reopen().value is None
    reopen().save(VALUE)
    assert reopen().value == VALUE
    reopen().save(None)
    assert (reopen().value, store.problems.current()) == (None, {})


@pytest.mark.parametrize("broken", [b"", b"\xff{", b'{"version": 2, "value": {}}'])
def test_a_broken_file_is_kept_and_the_last_good_one_serves(reopen, store, broken):
    reopen().save(VALUE)
    reopen().path.write_bytes(broken)
    record = reopen()
    assert record.value == VALUE
    assert "the last good one" in store.problems.current()["the latency offsets"]
    record.save(VisitSettings())
    assert (reopen().value, store.problems.current()) == (VisitSettings(), {})
    assert [kept.read_bytes() for kept in record.path.parent.glob("*broken*")] == [broken]


def test_with_both_files_broken_the_default_serves(reopen, store):
    reopen().save(VALUE)
    for path in reopen().path.parent.iterdir():
        path.write_text("{")
    assert reopen().value is None
    assert "the default" in store.problems.current()["the latency offsets"]
