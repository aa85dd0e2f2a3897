import io
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest
from PIL import Image

from inkbeat.kiosk.config.hours import HoursSettings
from inkbeat.kiosk.health import display_client, display_server
from inkbeat.kiosk.health.display_client import DisplayClient
from inkbeat.kiosk.health.status import DisplayRequest, DisplayStatus
from inkbeat.kiosk.health.summary import check_health
from inkbeat.kiosk.services import KioskServices
from inkbeat.logs import FILE_LIMIT_BYTES, logging_as, recent_logs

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


def test_status_and_requests_cross_the_link_however_deep_the_folder(tmp_path):
    folder = tmp_path / ("deep" * 40)
    console = DisplayClient(folder, answer_wait_s=60)
    assert (console.report(), console.request(DisplayRequest.CALIBRATE)) == (None, False)
    with KioskServices(folder, folder / "config.toml") as kiosk:
        kiosk.problems.set("model", "It is broken.")
        assert console.request(DisplayRequest.CALIBRATE)
        status = DisplayStatus("canvas", problems={"sensor": "Wipe it."})
        assert kiosk.tick(lambda: status) == [DisplayRequest.CALIBRATE]
        seen = console.report().status
        assert (seen.scene, set(seen.problems)) == ("canvas", {"sensor", "model"})
    assert (console.report(), console.restart()) == (None, False)


def test_a_picture_is_wanted_only_when_asked_for_and_comes_upright(home, until, monkeypatch):
    monkeypatch.setattr(display_server, "PICTURE_WAIT_S", 60)
    with KioskServices(home, home / "config.toml") as kiosk, ThreadPoolExecutor() as pool:
        assert not kiosk.link.wants_picture
        asked = pool.submit(DisplayClient(home, answer_wait_s=60).picture)
        until(lambda: kiosk.link.wants_picture)
        kiosk.link.send_picture(b"\0\0\0\xff" * 1920 * 540 + b"\xff" * 4 * 1920 * 540, 1920, 1080)
        picture = Image.open(io.BytesIO(asked.result())).convert("L")
        assert not kiosk.link.wants_picture
    assert picture.size == (960, 540)
    assert picture.getpixel((9, 9)) > 240 > 15 > picture.getpixel((9, 530))


def test_a_loop_that_stops_publishing_is_called_frozen(home, monkeypatch):
    with KioskServices(home, home / "config.toml"):
        monkeypatch.setattr(display_client, "FROZEN_AFTER_S", 0)
        assert check_health(home, HoursSettings(), {}).headline == "The picture is frozen"
    assert check_health(home, HoursSettings(), {}).headline == "Inkbeat is not running"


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


def test_systemd_hears_ready_then_the_loop_then_stopping(home, monkeypatch):
    name = f"inkbeat-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "1")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        with KioskServices(home, home / "config.toml") as kiosk:
            kiosk.tick(DisplayStatus)
            kiosk.tick(DisplayStatus)
        heard = [systemd.recv(99) for _ in range(3)]
    assert heard == [b"READY=1\nWATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_the_log_goes_to_the_journal_only_when_stderr_is_the_journal(home, monkeypatch, capfd):
    sent = []
    monkeypatch.setattr("systemd.journal.sendv", lambda *fields: sent.extend(fields))
    for text, stream in [
        ("inherited", "1:1"),
        ("ours", "{0.st_dev}:{0.st_ino}".format(os.fstat(2))),
    ]:
        monkeypatch.setenv("JOURNAL_STREAM", stream)
        with logging_as("display", home):
            logging.getLogger("inkbeat.test").warning(text)
    assert [field for field in sent if field.startswith("MESSAGE=")] == ["MESSAGE=ours"]
    assert capfd.readouterr().err.split()[1:] == ["inherited"]


def test_the_log_is_bounded_and_survives_half_a_line(home):
    with logging_as("display", home):
        for number in range(700):
            logging.getLogger("inkbeat.test").info("%d %s", number, "x" * 1000)
    assert sum(path.stat().st_size for path in (home / "logs").iterdir()) <= 2 * FILE_LIMIT_BYTES
    with (home / "logs" / "display.log").open("a") as file:
        file.write('[17, "INFO", "disp')
    assert [line.text[:3] for line in recent_logs(home, 3)][:2] == ["699", "698"]


@pytest.mark.parametrize(("age_s", "told"), [(0, True), (1e9, False)])
def test_the_log_tells_of_a_crash_but_not_of_the_mains_going_off(home, age_s, told):
    home.mkdir()
    (home / "display.sock").touch()
    os.utime(home / "display.sock", (0, time.time() - age_s))
    KioskServices(home, home / "config.toml").close()
    assert ("had crashed" in str(recent_logs(home))) == told


def test_a_devices_problem_is_logged_when_it_has_lasted_and_when_it_ends(home, monkeypatch):
    monkeypatch.setattr("inkbeat.kiosk.services.PUBLISH_EVERY_S", 0)
    with KioskServices(home, home / "config.toml") as kiosk:
        for problems in [{"sound": "Brief."}, *[{"sensor": "Wipe it."}] * 3, {}]:
            kiosk.tick(partial(DisplayStatus, problems=problems))
    texts = {line.text for line in recent_logs(home)} - {"The display has started."}
    assert texts == {"Wipe it.", "This problem is over: Wipe it."}


def test_what_a_power_cut_left_half_written_is_cleared_away(home):
    (home / "records").mkdir(parents=True)
    old, new = (home / "records" / f".{letter * 32}.part.json" for letter in "ab")
    old.touch()
    new.touch()
    os.utime(old, (0, time.time() - 2 * 86400))
    with KioskServices(home, home / "config.toml") as kiosk:
        kiosk.tick(DisplayStatus)
    assert list((home / "records").iterdir()) == [new]
