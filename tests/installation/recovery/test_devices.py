"""The projector and the sensor come and go."""

import pytest

from tests.installation.recovery.machine import PYTHON, wait_for
from tests.installation.recovery.root_files import CONFIG

_X_CONFIG = "/etc/X11/xorg.conf.d/dummy.conf"
_SENSOR = """
import itertools, json, time
from websockets.sync.server import serve
def stream(client):
    client.send('{"version":6}')
    for n in itertools.count():
        client.send(json.dumps({"id": n, "timestamp": n * 20000, "hands": [], "pointables": []}))
        time.sleep(0.02)
serve(stream, "127.0.0.1", 7437).serve_forever()
"""


def fills(kiosk, size_px):
    return kiosk.screenshot().size == size_px and kiosk.is_lit()


def plug_in(kiosk):
    """A dummy output is connected once it has had a mode. The probe stands in for udev's event."""
    kiosk.run("xrandr", "--addmode", "DUMMY1", "640x480")
    kiosk.run("xrandr", "--output", "DUMMY1", "--mode", "640x480", "--pos", "1024x0")
    kiosk.run("xrandr")


@pytest.fixture
def projector_named(kiosk):
    kiosk.write("config.toml", CONFIG + '[display]\noutput = "DUMMY1"\n')
    yield
    kiosk.run("umount", _X_CONFIG, check=False)
    kiosk.run("systemctl", "restart", "inkbeat-x")


def test_the_picture_moves_to_the_named_projector_and_keeps_its_mode(kiosk, projector_named):
    assert "DUMMY1" in kiosk.restart().problems["projector"]
    assert fills(kiosk, (1024, 768))
    plug_in(kiosk)
    wait_for(lambda: fills(kiosk, (1280, 800)))
    kiosk.wait_for_status(lambda status: not status.problems)
    kiosk.run("xrandr", "--output", "DUMMY1", "--mode", "800x600")
    wait_for(lambda: fills(kiosk, (1280, 800)))


def test_with_nothing_connected_at_the_start_it_waits_for_the_projector(kiosk, projector_named):
    # The dummy driver can start with no output on, but not with none connected.
    all_off = kiosk.path(_X_CONFIG).read_text().replace('"PreferredMode" "1024x768"', '"Disable"')
    kiosk.path("/run/dummy.conf").write_text(all_off)
    kiosk.run("mount", "--bind", "/run/dummy.conf", _X_CONFIG)
    kiosk.run("systemctl", "stop", "inkbeat")
    kiosk.run("systemctl", "restart", "inkbeat-x")
    with kiosk.fake_tool("xrandr", "echo DUMMY1 disconnected"):
        assert "off or unplugged" in kiosk.restart().problems["projector"]
        assert "+0+0" not in kiosk.run("xrandr")
    plug_in(kiosk)
    wait_for(lambda: fills(kiosk, (1280, 800)))
    kiosk.wait_for_status(lambda status: not status.problems)


def test_staff_are_told_of_a_sensor_that_is_gone_until_it_is_back(kiosk):
    kiosk.write(
        "config.toml", '[hands]\nsource = "websocket"\nwebsocket_url = "ws://127.0.0.1:7437"\n'
    )
    kiosk.restart()
    display = kiosk.show("inkbeat", "MainPID")
    sensor = ("env", "LD_LIBRARY_PATH=/opt/python/lib", PYTHON, "-c", _SENSOR)
    for _ in range(2):
        kiosk.wait_for_status(lambda status: "sensor" in status.problems)
        kiosk.run("systemd-run", "--unit=sensor", "--collect", *sensor)
        kiosk.wait_for_status(lambda status: not status.problems)
        kiosk.run("systemctl", "stop", "sensor")
    assert kiosk.show("inkbeat", "MainPID") == display
