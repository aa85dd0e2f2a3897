"""Worker processes that export many works at once. Threads gain nothing on a painting's ink."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

# Each takes about 200 MB, and inkbeat-stick@.service limits their sum.
WORKERS = min(os.cpu_count() or 1, 3)
# Starting them takes about as long as one painting.
MIN_WORKS = 5


def export_workers(work_count: int) -> Executor:
    if work_count < MIN_WORKS or WORKERS == 1:
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _end_with_parent)


def _end_with_parent() -> None:
    """Leave Ctrl+C to the parent. If that is killed, a worker would otherwise wait for ever."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
