import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from inkbeat.processes import ChildProcess, Supervisor, doubling_delays_s


@pytest.fixture
def child(tmp_path):
    """Start a module with the given code."""

    def start(code, *arguments):
        (tmp_path / "child.py").write_text(f"import os, signal, sys, time\n{code}")
        return ChildProcess("child", *arguments, cwd=tmp_path, stdout=subprocess.PIPE)

    return start


class ScriptedSupervisor(Supervisor):
    """Runs a child for each exit status, and then closes."""

    def __init__(self, child, statuses, delays_s):
        super().__init__("scripted", delays_s)
        self.child, self.statuses, self.events = child, list(statuses), []

    def _run_child(self):
        with closing(self.child("sys.exit(int(sys.argv[1]))", self.statuses.pop(0))) as process:
            status = process.wait()
        self.events.append("failed" if status else "ended")
        if not self.statuses:
            self.close()
        return status == 0

    def _back_off(self, delay_s):
        self.events.append(delay_s)
        super()._back_off(delay_s)


def test_a_child_gets_its_arguments_this_environment_and_one_thread(child, home, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    names = ["INKBEAT_HOME", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    code = f"print(*sys.argv[1:], *map(os.getenv, {names}), sep='|', end='')"
    output, _ = child(code, home / "a b", 7).communicate()
    assert output.decode().split("|") == [str(home / "a b"), "7", str(home), "1", "1", "1"]


def test_a_childs_priority_is_lowered_and_that_of_a_dead_one_is_no_error(child):
    with closing(child("time.sleep(300)")) as process:
        niceness = min(os.nice(0) + 3, 19)
        process.set_niceness(niceness)
        assert psutil.Process(process.pid).nice() == niceness
        process.set_idle_priority()
        assert psutil.Process(process.pid).nice() == 19
        assert os.sched_getscheduler(process.pid) == os.SCHED_IDLE
    process.set_idle_priority()


@pytest.mark.parametrize(
    ("handler", "grace_s", "status"),
    [
        ("lambda *_: sys.exit(3)", 0, -signal.SIGKILL),
        ("lambda *_: sys.exit(3)", 60, 3),
        ("signal.SIG_IGN", 0.05, -signal.SIGKILL),
    ],
)
def test_closing_kills_a_child_unless_it_ends_in_its_grace_time(child, handler, grace_s, status):
    process = child(f"signal.signal(signal.SIGTERM, {handler}); print(flush=True); time.sleep(300)")
    process.stdout.readline()
    process.close(grace_s)
    assert process.returncode == status
    assert process.stdout.closed and not psutil.pid_exists(process.pid)
    process.close(grace_s)


def test_delays_double_up_to_their_limit():
    assert doubling_delays_s(0.5, 5) == [0.5, 1, 2, 4, 5]
    assert doubling_delays_s(2, 8) == [2, 4, 8]


def test_failures_in_a_row_wait_longer_and_a_good_run_starts_afresh(child):
    supervisor = ScriptedSupervisor(child, [1, 1, 1, 0, 1, 0], [0.01, 0.02])
    supervisor.start()
    supervisor.start()
    supervisor._thread.join()
    assert supervisor.events == [
        *("failed", 0.01, "failed", 0.02, "failed", 0.02),
        *("ended", "failed", 0.01, "ended"),
    ]


def test_closing_ends_a_delay_and_no_child_follows(child, until):
    supervisor = ScriptedSupervisor(child, [1, 0], [3600])
    supervisor.start()
    until(lambda: 3600 in supervisor.events)
    supervisor.close()
    supervisor._thread.join()
    assert supervisor.events == ["failed", 3600]


def test_it_imports_only_the_standard_library():
    code = "import sys; a = set(sys.modules); import inkbeat.processes; print(*set(sys.modules)-a)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in modules} - sys.stdlib_module_names == {"inkbeat"}
