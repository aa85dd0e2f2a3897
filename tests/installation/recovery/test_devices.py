"""The projector and the sensor come and go."""

from tests.installation.recovery.machine import PYTHON, wait_for
from tests.installation.recovery.stage import CONFIG

_MODES = {
    "1280x800": "83.5 1280 1352 1480 1680 800 803 809 831",
    "1440x900": "106.5 1440 1528 1672 1904 900 903 909 934",
}
_LIBRARIES = "LD_LIBRARY_PATH=/opt/python/lib"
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


def test_the_picture_moves_to_the_named_projector_and_follows_its_mode(kiosk):
    kiosk.write("config.toml", CONFIG + '[display]\noutput = "DUMMY1"\n')
    try:
        assert "DUMMY1" in kiosk.restart().problems["projector"]
        for name, timing in _MODES.items():
            kiosk.run("xrandr", "--newmode", name, *timing.split())
        kiosk.run("xrandr", "--addmode", "DUMMY1", "1280x800")
        kiosk.run("xrandr", "--output", "DUMMY1", "--mode", "1280x800", "--right-of", "DUMMY0")
        wait_for(lambda: "DUMMY1 connected primary" in kiosk.run("xrandr"))
        size = kiosk.run("sh", "-c", "xrandr | sed -n 's/^DUMMY1 connected primary //p'")
        wait_for(lambda: fills(kiosk, tuple(map(int, size.split("+")[0].split("x")))))
        kiosk.wait_for_status(lambda status: not status.problems)

        kiosk.run("xrandr", "--addmode", "DUMMY1", "1440x900")
        kiosk.run("xrandr", "--output", "DUMMY1", "--mode", "1440x900", "--preferred")
        wait_for(lambda: fills(kiosk, (1440, 900)))
    finally:
        kiosk.run("systemctl", "restart", "inkbeat-x")


def test_staff_are_told_of_a_sensor_that_is_gone_until_it_is_back(kiosk):
    kiosk.write(
        "config.toml", '[hands]\nsource = "websocket"\nwebsocket_url = "ws://127.0.0.1:7437"\n'
    )
    kiosk.restart()
    display = kiosk.show("inkbeat", "MainPID")
    for _ in range(2):
        kiosk.wait_for_status(lambda status: "sensor" in status.problems)
        kiosk.run(
            "systemd-run", "--unit=sensor", "--collect", "env", _LIBRARIES, PYTHON, "-c", _SENSOR
        )
        kiosk.wait_for_status(lambda status: not status.problems)
        kiosk.run("systemctl", "stop", "sensor")
    assert kiosk.show("inkbeat", "MainPID") == display
