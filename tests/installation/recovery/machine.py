"""A kiosk under a real systemd, in private namespaces and with the root read-only."""

import io
import json
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from PIL import Image

from inkbeat.kiosk.health.display_client import DisplayClient

DATA = "/var/lib/inkbeat"
PYTHON = "/opt/inkbeat/current/bin/python"
TIMEOUT_S = 120

_WITH_ENVIRONMENT = 'set -a; . /etc/inkbeat/environment; exec "$@"'
_AS_KIOSK = ("setpriv", "--reuid=inkbeat", "--regid=inkbeat", "--init-groups")


def wait_for(condition, timeout_s=TIMEOUT_S):
    deadline_s = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline_s, "it did not happen in time"
        time.sleep(0.05)
    return found


@contextmanager
def booted(root):
    mounts = psutil.disk_partitions(all=True)
    cgroups = next(mount.mountpoint for mount in mounts if mount.fstype == "cgroup2")
    cgroup = Path(tempfile.mkdtemp(prefix="inkbeat-test-", dir=cgroups))
    cgroup.chmod(0o755)
    enter = 'echo $$ >"$0/cgroup.procs" && exec unshare -mpfnuiC --mount-proc --kill-child "$@"'
    boot = [Path(__file__).with_name("boot.sh"), root, sys.base_prefix]
    packages = sysconfig.get_path("platlib")
    # However the tests end, the kiosk ends with them.
    unshare = subprocess.Popen(
        ["setpriv", "--pdeathsig=KILL", "sh", "-c", enter, cgroup, *boot, packages]
    )
    try:
        (init,) = wait_for(psutil.Process(unshare.pid).children, 10)
        wait_for(lambda: init.name() == "systemd", 30)
        yield Machine(init.pid)
    finally:
        unshare.kill()
        unshare.wait()
        wait_for(lambda: "populated 0" in (cgroup / "cgroup.events").read_text())
        for folder in sorted((path for path in cgroup.rglob("*") if path.is_dir()), reverse=True):
            folder.rmdir()
        cgroup.rmdir()


class Machine:
    """A booted test kiosk, in which commands are run and whose display is queried."""

    def __init__(self, init_pid):
        self._init_pid = init_pid
        self.display = DisplayClient(self.path(DATA))

    def path(self, inside):
        return Path(f"/proc/{self._init_pid}/root{inside}")

    def command(self, *words):
        enter = ["nsenter", "-t", str(self._init_pid), "-a"]
        clean = ["env", "-i", "PATH=/usr/local/bin:/usr/bin:/usr/sbin:/bin:/sbin"]
        return [*enter, *clean, "sh", "-c", _WITH_ENVIRONMENT, "sh", *map(str, words)]

    def run(self, *words, check=True):
        done = subprocess.run(self.command(*words), capture_output=True, timeout=TIMEOUT_S)
        assert done.returncode == 0 or not check, (done.stdout + done.stderr).decode()
        return done.stdout.decode()

    def python(self, code):
        """Run code as the kiosk's user, and return what it prints as bytes."""
        return subprocess.check_output(self.command(*_AS_KIOSK, PYTHON, "-c", code))

    def ask_store(self, expression):
        code = (
            "import json, pathlib\nfrom importlib import import_module\n"
            "from inkbeat.kiosk.store import Store\n"
            f"with Store(pathlib.Path({DATA!r})) as store: print(json.dumps({expression}))"
        )
        return json.loads(self.python(code))

    def write(self, name, text):
        """Put a file in the data folder, whole and at once."""
        aside = f"{DATA}/.aside"
        self.path(aside).write_text(text)
        self.run("chown", "inkbeat:", aside)
        self.run("install", "-d", "-o", "inkbeat", Path(DATA, name).parent)
        self.run("mv", aside, f"{DATA}/{name}")

    @contextmanager
    def fake_tool(self, tool, script):
        """Have the units that start meanwhile run a shell script in place of a tool."""
        path = self.path(f"/run/tools/{tool}")
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        self.run("systemctl", "set-environment", "PATH=/run/tools:/usr/sbin:/usr/bin:/sbin:/bin")
        try:
            yield
        finally:
            path.unlink()

    def show(self, unit, name):
        return self.run("systemctl", "show", "--value", f"--property={name}", unit).strip()

    def kill(self, unit, signal="KILL"):
        self.run("kill", f"-{signal}", self.show(unit, "MainPID"))

    def child(self, module):
        """Return the display's child process that runs a module, if there is one."""
        for process in psutil.Process(self._init_pid).children(recursive=True):
            with suppress(psutil.Error):
                if any(word.startswith(module) for word in process.cmdline()):
                    return process
        return None

    def wait_for_status(self, condition=lambda status: True, started_after_s=0.0):
        def matching():
            report = self.display.report()
            is_drawing = report and not report.frozen and report.status.scene
            if is_drawing and report.started_s > started_after_s and condition(report.status):
                return report.status
            return None

        return wait_for(matching)

    def restart(self):
        now_s = time.time()
        self.run("systemctl", "restart", "inkbeat")
        return self.wait_for_status(started_after_s=now_s)

    def screenshot(self):
        """Return what the X server shows, which is what a projector would."""
        code = (
            "import sys, PIL.ImageGrab as g; g.grab(xdisplay=':7').save(sys.stdout.buffer, 'BMP')"
        )
        return Image.open(io.BytesIO(self.python(code)))

    def is_lit(self):
        """Whether the paper reaches all four corners. Bare X is black."""
        return np.asarray(self.screenshot())[[0, 0, -1, -1], [0, -1, 0, -1]].min() > 128

    def log(self):
        return self.path("/run/units.log").read_text() + self.path("/dev/console").read_text()
