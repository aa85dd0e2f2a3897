"""Starting and stopping Python child processes, and restarting them from a thread."""

import os
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

# A maths library's idle threads would spin on the cores that drawing and sound need.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_IDLE_NICENESS = 19


def module_command(module: str, *arguments: object) -> list[str]:
    """Return the command line that runs a module with this interpreter."""
    return [sys.executable, "-m", module, *map(str, arguments)]


class ChildProcess(subprocess.Popen[bytes]):
    """A running `python -m module` that computes on one thread. `options` are `Popen`'s."""

    def __init__(self, module: str, *arguments: object, **options: Any) -> None:
        command = module_command(module, *arguments)
        super().__init__(command, env=os.environ | _ONE_THREAD, **options)

    def set_niceness(self, niceness: int) -> None:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self.pid, niceness)

    def set_idle_priority(self) -> None:
        self.set_niceness(_IDLE_NICENESS)
        if sys.platform == "linux":
            with suppress(OSError):
                os.sched_setscheduler(self.pid, os.SCHED_IDLE, os.sched_param(0))

    def close(self, grace_s: float = 0.0) -> None:
        """Kill it, close its pipes and reap it. With `grace_s`, SIGTERM gets that long first."""
        with self:
            if grace_s:
                self.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self.wait(grace_s)
            self.kill()


def doubling_delays_s(first_s: float, max_s: float) -> list[float]:
    """Return the delays of an exponential back-off, which ends at `max_s`."""
    return [first_s, *doubling_delays_s(2 * first_s, max_s)] if first_s < max_s else [max_s]


class Supervisor(ABC):
    """Runs a child process again and again until closed, on a thread that does all the waiting.

    Each failure in a row is followed by the next of `retry_delays_s`, whose last one repeats.
    """

    def __init__(self, thread_name: str, retry_delays_s: Sequence[float]) -> None:
        self._retry_delays_s = retry_delays_s
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name=thread_name, daemon=True)

    def start(self) -> None:
        """Start the thread, unless it has been started or closed already."""
        if self._thread.ident is None and not self._closing.is_set():
            self._thread.start()

    def close(self) -> None:
        """Start no more children. A subclass also wakes its thread and ends the running child."""
        self._closing.set()

    @abstractmethod
    def _run_child(self) -> bool:
        """Run one child to its end. Return whether it did well enough to be replaced at once."""

    def _back_off(self, delay_s: float) -> None:
        self._closing.wait(delay_s)

    def _supervise(self) -> None:
        delays_s = iter(self._retry_delays_s)
        while not self._closing.is_set():
            if self._run_child():
                delays_s = iter(self._retry_delays_s)
            else:
                self._back_off(next(delays_s, self._retry_delays_s[-1]))
