"""Starting the torch process that retrains the partner, and exchanging messages with it."""

import subprocess
import threading
import time
from multiprocessing import Pipe

from inkbeat.partner.adaptation.messages import RetrainingReply, RetrainingRequest, Weights
from inkbeat.processes import ChildProcess

_MODULE = "inkbeat_export.adaptation.serve"
WORKER_NICENESS = 10
"""Drawing and sound come first, but a visitor waits for this and not for song analysis."""
START_LIMIT_S = 180.0
REPLY_LIMIT_S = 10.0


class WorkerError(Exception):
    """The worker died or hung, and is gone."""

    def __str__(self) -> str:
        return f"the retraining worker {self.args[0]}"


class RetrainingWorker:
    """The app's handle on one retraining process. `prepare` and `retrain` wait for its answer."""

    def __init__(self, *, low_priority: bool = False) -> None:
        """Start the process, which then takes a second or two to import torch."""
        self._connection, theirs = Pipe()
        with theirs:
            # It watches its standard input, which closes when this process ends in any way.
            self._process = ChildProcess(
                _MODULE, theirs.fileno(), stdin=subprocess.PIPE, pass_fds=[theirs.fileno()]
            )
        self.pid = self._process.pid
        self._is_prepared = False
        if low_priority:
            self._process.set_niceness(WORKER_NICENESS)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def prepare(self, base: Weights) -> None:
        """Hand over the weights that every retraining starts from, and wait until it is ready."""
        if not self._is_prepared:
            self._exchange(base, START_LIMIT_S)
            self._is_prepared = True

    def retrain(self, request: RetrainingRequest) -> RetrainingReply:
        return RetrainingReply(*self._exchange(request, REPLY_LIMIT_S))

    def kill(self) -> None:
        """Any thread may call this. A call that is waiting then raises `WorkerError`."""
        self._process.kill()

    def close(self) -> None:
        with self._connection:
            self._process.close()

    def _exchange(self, message: object, limit_s: float) -> tuple:
        until_s = time.monotonic() + limit_s
        timer = threading.Timer(limit_s, self.kill)
        timer.daemon = True
        timer.start()
        try:
            self._connection.send(message)
            return self._connection.recv()
        except (EOFError, OSError) as error:
            raise WorkerError("hung" if time.monotonic() >= until_s else "stopped") from error
        finally:
            timer.cancel()
