"""A background thread for Python work that must not make frames late."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_WORK_S, _REST_S = 0.001, 0.0015


class BackgroundThread:
    """Runs jobs in turn, and pauses each after every millisecond of work.

    The drawing thread gives up the GIL in each OpenGL call. A job that never paused would take it
    every time, and so add nearly all of its own time to the frame.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    def submit(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        return self._executor.submit(_with_pauses, lambda: job(*args, **kwargs))


def _with_pauses(job: Callable[[], Result]) -> Result:
    due_s = time.perf_counter() + _WORK_S

    def pause_if_due(*_: object) -> None:
        nonlocal due_s
        if time.perf_counter() > due_s:
            time.sleep(_REST_S)
            due_s = time.perf_counter() + _WORK_S

    # Python calls a thread's profile function at every call and return, whatever the job is.
    sys.setprofile(pause_if_due)
    try:
        return job()
    finally:
        sys.setprofile(None)
