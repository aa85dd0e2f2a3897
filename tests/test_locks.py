import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import lock_descriptor

from inkbeat.locks import locked

HOLD = """
import sys
from inkbeat.locks import locked
with locked(sys.argv[1]):
    print("held", flush=True)
    input()
"""
FORK = """
import os, signal, sys
from inkbeat.locks import locked
with locked(sys.argv[1]):
    if not (child := os.fork()):
        signal.pause()
print(child, flush=True)
"""
UNPRIVILEGED = """
import os, filelock
from inkbeat.locks import locked
if os.getuid() == 0:
    os.setuid(65534)
with locked("."):
    print(os.access(".", os.W_OK))
"""


def is_free(folder):
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        return lock_descriptor(descriptor, blocking=False)
    finally:
        os.close(descriptor)


def python(code, folder):
    command = [sys.executable, "-c", code, folder]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)


def test_threads_take_turns_and_leave_no_file(tmp_path):
    counts = [0]

    def count(_):
        with locked(tmp_path):
            before = counts[-1]
            time.sleep(0.001)
            counts.append(before + 1)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(count, range(40)))
    assert (counts[-1], list(tmp_path.iterdir())) == (40, [])


def test_an_error_frees_the_lock(tmp_path):
    with pytest.raises(ZeroDivisionError), locked(tmp_path):
        raise ZeroDivisionError
    assert is_free(tmp_path)


def test_another_process_holds_it_until_it_is_killed(tmp_path):
    with python(HOLD, tmp_path) as holder:
        assert holder.stdout.readline() == b"held\n"
        assert not is_free(tmp_path)
        holder.kill()
    assert is_free(tmp_path)


def test_a_child_forked_meanwhile_does_not_keep_it(tmp_path):
    with python(FORK, tmp_path) as parent:
        child = int(parent.stdout.readline())
        try:
            assert is_free(tmp_path)
        finally:
            os.kill(child, signal.SIGKILL)


def test_a_user_who_may_not_write_there_takes_it_after_the_owner(tmp_path):
    with locked(tmp_path):
        tmp_path.chmod(0o555)
    with python(UNPRIVILEGED, tmp_path) as user:
        assert user.stdout.read() == b"False\n"
