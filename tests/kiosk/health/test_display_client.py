import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from inkbeat.kiosk.health.display_client import DisplayClient

DISPLAY = """
import sys, time
from inkbeat.home import config_file, data_folder
from inkbeat.kiosk.health.status import DisplayRequest, DisplayStatus
from inkbeat.kiosk.services import KioskServices
with KioskServices(data_folder(), config_file()) as kiosk:
    print("up", flush=True)
    while sys.argv[1] == "hung" or DisplayRequest.RESTART not in kiosk.tick(DisplayStatus):
        time.sleep(0.01)
kiosk.start_again()
"""


@contextmanager
def display(behaviour):
    with subprocess.Popen(
        [sys.executable, "-c", DISPLAY, behaviour], stdout=subprocess.PIPE
    ) as run:
        try:
            assert run.stdout.readline() == b"up\n"
            yield run
        finally:
            run.kill()


def test_without_systemd_a_restart_starts_the_program_again(home):
    with display("well") as run:
        assert DisplayClient(home).restart(grace_s=60)
        assert run.stdout.readline() == b"up\n"


@pytest.mark.parametrize("stopped", [False, True])
def test_a_restart_kills_a_display_that_hangs(home, stopped):
    with display("hung") as run:
        console = DisplayClient(home, answer_wait_s=0.2)
        if stopped:
            run.send_signal(signal.SIGSTOP)
            os.waitpid(run.pid, os.WUNTRACED)
            assert console.report().frozen
        assert console.restart(grace_s=0.1)
        assert run.wait(60) == -signal.SIGKILL
    assert console.report() is None
