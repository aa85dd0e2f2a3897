"""Keeps a mixer process alive, from a thread, so that the display never waits for it."""

import contextlib
import logging
import os
import pickle
import select
import socket
import subprocess
import sys
import threading
import time

from inkbeat.audio.playback.messages import PACKET_BYTES, MixerReport, MixerStatus

log = logging.getLogger(__name__)

START_LIMIT_S = 30.0
QUIET_LIMIT_S = 3.0
LONGEST_WAIT_S = 10.0
RESTARTING = MixerStatus(None, "the mixer stopped and is being restarted")


class MixerSupervisor:
    """`line` and `report` are replaced whole, so other threads read them without a lock."""

    def __init__(self) -> None:
        self.line: socket.socket | None = None
        """Non-blocking, and a new object for each new process."""
        self.pid: int | None = None
        self.report = MixerReport()
        self._closing = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._keep, name="mixer keeper", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if line := self.line:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def _keep(self) -> None:
        wait_s = 0.0
        while not self._closing.wait(wait_s):
            began_s = time.monotonic()
            try:
                cause = self._run_once()
            except OSError as error:
                cause = f"could not be run ({error})"
            if cause and not self._closing.is_set():
                log.warning("The mixer %s; starting it again", cause)
                self.report = MixerReport(RESTARTING, self.report.underruns)
            short_lived = time.monotonic() - began_s < LONGEST_WAIT_S
            wait_s = min(2 * wait_s + 0.1, LONGEST_WAIT_S) if short_lived else 0.0

    def _run_once(self) -> str | None:
        """Run one process to its end, and return what went wrong."""
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with ours:
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-m", "inkbeat.audio.playback.process"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                    start_new_session=True,
                )
            try:
                ours.setblocking(False)
                self.pid, self.line = process.pid, ours
                return self._listen(ours)
            finally:
                self.pid = self.line = None
                process.kill()
                process.wait()

    def _listen(self, line: socket.socket) -> str | None:
        earlier_underruns = self.report.underruns
        readable = select.poll()
        readable.register(line, select.POLLIN)
        limit_s = START_LIMIT_S
        while not self._closing.is_set() and readable.poll(1000 * limit_s):
            try:
                report: MixerReport = pickle.loads(line.recv(PACKET_BYTES))
            except (EOFError, ConnectionError):
                return "died"
            if report.status != self.report.status and not report.status.starting:
                log.info("Sound: %s", report.status.problem or report.status.device)
            self.report = report._replace(underruns=earlier_underruns + report.underruns)
            if report.retiring:
                return None
            limit_s = QUIET_LIMIT_S
        return "stopped answering"
