import pytest

from inkbeat.activities import background
from inkbeat.activities.background import BackgroundThread


def test_a_job_that_outlasts_its_slice_pauses_and_still_gives_its_result(monkeypatch):
    pauses = []
    monkeypatch.setattr(background, "_WORK_S", -1)
    monkeypatch.setattr(background.time, "sleep", pauses.append)
    job = BackgroundThread("test").submit(sorted, [1, 3, 2], key=lambda number: -number)
    assert job.result(10) == [3, 2, 1]
    assert len(pauses) >= 3


def test_a_jobs_error_reaches_whoever_asks_for_its_result():
    with pytest.raises(ZeroDivisionError):
        BackgroundThread("test").submit(divmod, 1, 0).result(10)
